// Numbers of every width, and their conversion without loss.
#ifndef INLAY_SRC_SERIAL_LEAF_NUMBER_H
#define INLAY_SRC_SERIAL_LEAF_NUMBER_H

#include "serial/plan/plan.h"

namespace inlay::serial {

/// An integer of any type.
struct Whole {
  __uint128_t magnitude = 0;
  bool is_negative = false;

  /// From the lowest `width` of `bits`.
  static Whole of(__uint128_t bits, unsigned width, bool is_signed);
  /// From an integer or an enum.
  static Whole at(const Plan& plan, const char* value);
  /// From any number that has no fraction.
  static Result<Whole> of(const Node& node);

  __uint128_t bits() const { return is_negative ? -magnitude : magnitude; }
  bool fits(unsigned width, bool is_signed) const;
  /// Stores it in an integer or an enum, if it fits.
  Result<void> store(const Plan& plan, char* value) const;
  std::string text() const;
  Node node(std::string& scratch) const;
};

/// The shortest text that gives these bits back: a number, `Infinity`, `NaN` or `NaN(0x1)`, each
/// with a sign if it is negative. `node` is a `Float` or a `Double`.
std::string spell_real(const Node& node);

/// The bit-field `field` of `record`, as a value of its type at `value`, and the reverse.
void read_bit_field(const Field& field, const char* record, char* value);
Result<void> write_bit_field(const Field& field, char* record, const char* value);
/// The number of bytes that it lies in.
std::size_t bit_field_bytes(const Field& field);

} // namespace inlay::serial

#endif
