// Finds the segments and the entries of an ELF file.
#ifndef INLAY_TOOL_READ_ELF_H
#define INLAY_TOOL_READ_ELF_H

#include "read/image.h"

namespace inlay::tool {

/// Whether `bytes` begin with as much of ELF's magic number as they have room for.
bool starts_like_elf(llvm::StringRef bytes);

/// Uses no symbol, so stripping makes no difference.
llvm::Expected<ImageMap> map_elf(llvm::StringRef bytes);

} // namespace inlay::tool

#endif
