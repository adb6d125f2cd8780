// The subcommand `inlay show`.
#ifndef INLAY_TOOL_SHOW_H
#define INLAY_TOOL_SHOW_H

#include <llvm/Support/Error.h>

namespace inlay::tool {

/// Runs `inlay-show`, from the folder of this program, and returns its exit code.
llvm::Expected<int> show(llvm::StringRef file);

} // namespace inlay::tool

#endif
