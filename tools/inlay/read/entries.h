// The entries of an image, with their references followed and their tables verified.
#ifndef INLAY_TOOL_READ_ENTRIES_H
#define INLAY_TOOL_READ_ENTRIES_H

#include "read/image.h"

#include <inlay/abi/tables.h>

namespace inlay::tool {

/// An entry's references may cross segments, so in a file they cannot be followed in place.
struct ResolvedEntry {
  const abi::Entry* entry;
  const abi::Table* table;
  llvm::StringRef package;
};

/// Fails if any entry or table is corrupt, or of another version of the format.
llvm::Expected<std::vector<ResolvedEntry>> read_entries(const Image& image);

} // namespace inlay::tool

#endif
