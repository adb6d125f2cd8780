// Lets thunks be built from what named modules declare.
#ifndef INLAY_PLUGIN_THUNK_MODULE_ACCESS_H
#define INLAY_PLUGIN_THUNK_MODULE_ACCESS_H

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/Scope.h>
#include <clang/Sema/Sema.h>

#include <optional>

namespace inlay::plugin {

/// While it lives, Sema sees into every module that is loaded, as a template does into its own. If
/// the input is a precompiled module, it also does the setting up that the parser has skipped.
class ModuleAccess {
public:
  explicit ModuleAccess(clang::CompilerInstance& compiler);
  ModuleAccess(const ModuleAccess&) = delete;
  ModuleAccess& operator=(const ModuleAccess&) = delete;
  ~ModuleAccess();

private:
  void stand_in_for_parser(const clang::CodeGenOptions& options);

  clang::Sema& sema_;
  std::optional<clang::Scope> file_scope_;
};

} // namespace inlay::plugin

#endif
