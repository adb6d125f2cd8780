// Reads a value from the text of a specifier, or of an index in a path.
#ifndef INLAY_SRC_REFLECT_VALUE_PARSE_H
#define INLAY_SRC_REFLECT_VALUE_PARSE_H

#include "reflect/value/number.h"

#include <optional>

namespace inlay::detail {

/// An integer of up to 64 bits and a sign, in decimal or after `0x`.
std::optional<Number> parse_integer(std::string_view text);

/// Constructs a `type` at `storage`: a number, a `bool`, an enum, a string, which may be a view of
/// `text`, or a sequence or set of those, separated by commas.
Result<void> parse(const Type& type, void* storage, std::string_view text);

} // namespace inlay::detail

#endif
