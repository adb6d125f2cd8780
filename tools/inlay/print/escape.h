// Makes text from a file safe to show on a terminal.
#ifndef INLAY_TOOL_PRINT_ESCAPE_H
#define INLAY_TOOL_PRINT_ESCAPE_H

#include <llvm/ADT/StringRef.h>

#include <string>

namespace inlay::tool {

/// Writes whatever is not printable UTF-8 as C++ would: `\n`, `\t`, or `\xNN` for each byte. Each
/// character of `also` gets a backslash too.
std::string escape(llvm::StringRef text, llvm::StringRef also = "");

} // namespace inlay::tool

#endif
