// The output for people.
#ifndef INLAY_TOOL_PRINT_TEXT_H
#define INLAY_TOOL_PRINT_TEXT_H

#include "read/catalog.h"

namespace inlay::tool {

/// Prints each item much as it was declared, with the offset and size of each part in the margin.
void print_text(llvm::ArrayRef<const Item*> items, const Catalog& catalog, llvm::raw_ostream& out);

} // namespace inlay::tool

#endif
