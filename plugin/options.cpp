#include "options.h"

#include "diagnostics.h"

#include <llvm/ADT/STLExtras.h>

using namespace llvm;

namespace inlay::plugin {

bool Options::matches_glob(StringRef type_name) const {
  return any_of(globs, [&](const GlobPattern& glob) { return glob.match(type_name); });
}

/// Applies one argument. Returns what is wrong with it, or nothing.
static std::string apply(Options& options, StringRef name, StringRef value) {
  if (name == "reflect") {
    if (value.empty())
      return "expected a pattern, as in 'reflect=game::*'";
    Expected<GlobPattern> glob = GlobPattern::create(value);
    if (!glob)
      return toString(glob.takeError());
    options.globs.push_back(std::move(*glob));
  } else if (name == "package") {
    if (value.empty() || value.contains('/'))
      return "expected a name without '/', as in 'package=Game'";
    options.package = value;
  } else if (name == "metadata") {
    if (value != "full" && value != "runtime")
      return "expected 'metadata=full' or 'metadata=runtime'";
    options.editor_metadata = value == "full";
  } else {
    return "expected 'reflect=GLOB', 'package=NAME' or 'metadata=full|runtime'";
  }
  return {};
}

std::optional<Options> Options::parse(ArrayRef<std::string> arguments,
                                      clang::DiagnosticsEngine& diags) {
  Options options;
  for (StringRef argument : arguments) {
    auto [name, value] = argument.split('=');
    if (std::string problem = apply(options, name, value); !problem.empty()) {
      error(diags, {}, "invalid argument '-fplugin-arg-inlay-%0': %1") << argument << problem;
      return std::nullopt;
    }
  }
  return options;
}

} // namespace inlay::plugin
