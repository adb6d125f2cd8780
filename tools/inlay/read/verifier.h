// Checks a table from a file, so that the rest of the tool can read it in place and trust it.
#ifndef INLAY_TOOL_READ_VERIFIER_H
#define INLAY_TOOL_READ_VERIFIER_H

#include "read/image.h"

#include <inlay/abi/tables.h>

#include <llvm/ADT/DenseSet.h>

namespace inlay::tool {

/// The start of every table in an image.
using TableSet = llvm::DenseSet<const void*>;

/// Checks every reference, count, code and string in `table`, whose block must lie in `image`.
llvm::Error verify_table(const abi::Table& table, const Image& image, const TableSet& tables);

} // namespace inlay::tool

#endif
