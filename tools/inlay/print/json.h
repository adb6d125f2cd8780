// The output for programs. docs/tool.md describes its fields.
#ifndef INLAY_TOOL_PRINT_JSON_H
#define INLAY_TOOL_PRINT_JSON_H

#include "read/catalog.h"

namespace inlay::tool {

/// Prints one JSON object with the keys "types", "functions" and "variables".
void print_json(llvm::ArrayRef<const Item*> items, llvm::raw_ostream& out);

} // namespace inlay::tool

#endif
