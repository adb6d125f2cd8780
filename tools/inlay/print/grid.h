// The body of a type as aligned columns.
#ifndef INLAY_TOOL_PRINT_GRID_H
#define INLAY_TOOL_PRINT_GRID_H

#include <llvm/Support/raw_ostream.h>

#include <string>
#include <vector>

namespace inlay::tool {

/// One line. Any cell may be empty.
struct Row {
  std::string offset = {};
  std::string size = {};
  std::string left = {};   ///< A member's type, or a whole line if there is nothing to its right.
  std::string right = {};  ///< A member's name.
  std::string remark = {}; ///< Printed as a comment.
};

/// Prints indented rows, under a heading if any has an offset.
void print_grid(std::vector<Row> rows, llvm::raw_ostream& out);

} // namespace inlay::tool

#endif
