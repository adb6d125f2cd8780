// Reports the plugin's errors, warnings and notes through Clang's diagnostics engine.
#ifndef INLAY_PLUGIN_DIAGNOSTICS_H
#define INLAY_PLUGIN_DIAGNOSTICS_H

#include <clang/Basic/Diagnostic.h>

namespace inlay::plugin {

template <unsigned N>
clang::DiagnosticBuilder error(clang::DiagnosticsEngine& diags, clang::SourceLocation location,
                               const char (&format)[N]) {
  return diags.Report(location, diags.getCustomDiagID(clang::DiagnosticsEngine::Error, format));
}

template <unsigned N>
clang::DiagnosticBuilder warning(clang::DiagnosticsEngine& diags, clang::SourceLocation location,
                                 const char (&format)[N]) {
  return diags.Report(location, diags.getCustomDiagID(clang::DiagnosticsEngine::Warning, format));
}

template <unsigned N>
clang::DiagnosticBuilder note(clang::DiagnosticsEngine& diags, clang::SourceLocation location,
                              const char (&format)[N]) {
  return diags.Report(location, diags.getCustomDiagID(clang::DiagnosticsEngine::Note, format));
}

} // namespace inlay::plugin

#endif
