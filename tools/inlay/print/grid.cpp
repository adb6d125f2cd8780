// Measures the columns of a grid, and pads each cell to its column.
#include "print/grid.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Unicode.h>

using namespace llvm;

namespace inlay::tool {

/// A wider cell sticks out, so that one long name does not push every line off the screen.
static constexpr int max_column_width = 48;

static int width_of(StringRef cell) { return sys::unicode::columnWidthUTF8(cell); }

static std::string filler(StringRef cell, int width) {
  std::string spaces(std::max(width - width_of(cell), 0), ' ');
  return spaces;
}

/// The width of a column. A row counts only if it has text in the next, which is what gets aligned.
static int measure(ArrayRef<Row> rows, std::string Row::* column, std::string Row::* next) {
  int width = 0;
  for (const Row& row : rows)
    if (const int own = width_of(row.*column); !(row.*next).empty() && own <= max_column_width)
      width = std::max(width, own);
  return width;
}

void print_grid(std::vector<Row> rows, raw_ostream& out) {
  const bool has_margin = any_of(rows, [](const Row& row) { return !row.offset.empty(); });
  if (has_margin)
    rows.insert(rows.begin(), {.offset = "offset", .size = "size"});
  const int offset_width = measure(rows, &Row::offset, &Row::size);
  const int size_width = measure(rows, &Row::size, &Row::size);
  const int left_width = measure(rows, &Row::left, &Row::right);
  const int right_width = measure(rows, &Row::right, &Row::remark);

  for (const Row& row : rows) {
    std::string line = "  ";
    if (has_margin)
      line += filler(row.offset, offset_width) + row.offset + "  " + filler(row.size, size_width) +
              row.size + "  ";
    line += row.left + filler(row.left, left_width) + ' ' + row.right;
    if (!row.remark.empty())
      line += filler(row.right, right_width) + " // " + row.remark;
    out << StringRef(line).rtrim(' ') << '\n';
  }
}

} // namespace inlay::tool
