// What lies where in an object, and what is left over as padding.
#ifndef INLAY_TOOL_READ_LAYOUT_H
#define INLAY_TOOL_READ_LAYOUT_H

#include "read/catalog.h"

#include <variant>

namespace inlay::tool {

enum class VtablePointer : std::uint8_t {};
enum class Padding : std::uint8_t {};

/// A stretch of an object. Positions and sizes are in bits.
struct Span {
  std::variant<VtablePointer, const abi::Base*, const abi::Field*, Padding> content;
  std::uint64_t position;
  std::optional<std::uint64_t> size; ///< Unknown if the type is described in another module.
};

/// The spans of a record, by position. Padding within a base or a member counts as part of it, and
/// none is claimed where a part of unknown size may reach.
std::vector<Span> lay_out(const abi::Table& record, const Catalog& catalog);

} // namespace inlay::tool

#endif
