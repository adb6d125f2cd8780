// Any arithmetic value, held exactly.
#ifndef INLAY_SRC_REFLECT_VALUE_NUMBER_H
#define INLAY_SRC_REFLECT_VALUE_NUMBER_H

#include <inlay/reflect/enum.h>

#include <string>

namespace inlay::detail {

struct Number {
  bool is_float = false;
  bool is_negative = false; ///< For an integer, as is `magnitude`.
  __uint128_t magnitude = 0;
  long double real = 0;
  std::size_t float_size = sizeof(double); ///< Of the type that `real` came from.

  std::string text() const;
};

/// Reads a `bool`, an integer, a floating-point value or an enum.
Number load_number(const Type& type, const void* address);

/// Writes `number` as one of those, if that type holds it exactly. The one exception is that a
/// floating-point value rounds to a narrower floating-point type, if it is within range.
Result<void> store_number(const Type& type, void* address, const Number& number);

/// Writes the value that `name` has in `type`.
Result<void> store_enumerator(const Enum& type, void* address, std::string_view name);

/// Copies the bit-field at `place` to a whole value of its type.
void load_bit_field(const Place& place, void* value);
/// Whether a whole value fits in it.
Result<void> check_bit_field(const Place& place, const void* value);
void store_bit_field(const Place& place, const void* value);

} // namespace inlay::detail

#endif
