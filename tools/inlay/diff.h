// The subcommand `inlay diff`.
#ifndef INLAY_TOOL_DIFF_H
#define INLAY_TOOL_DIFF_H

#include <llvm/Support/Error.h>

namespace inlay::tool {

struct DiffOptions {
  llvm::StringRef old_file;
  llvm::StringRef new_file;
  llvm::StringRef glob; ///< Matched against the qualified names in the old file.
};

/// Lists the changes that keep the new program from loading the old one's saves, and counts them.
llvm::Expected<std::size_t> diff(const DiffOptions& options, llvm::raw_ostream& out);

} // namespace inlay::tool

#endif
