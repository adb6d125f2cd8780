// Questions about the parts of a record, which its table answers only indirectly.
#ifndef INLAY_TOOL_READ_MEMBERS_H
#define INLAY_TOOL_READ_MEMBERS_H

#include <inlay/abi/tables.h>

namespace inlay::tool {

/// Whether a field takes room in the object, and so has an offset.
inline bool is_stored(const abi::Field& field) {
  return !field.flags.has(abi::FieldFlag::Static) && !field.flags.has(abi::FieldFlag::Computed);
}

/// The function that sets a property, if it has one.
inline const abi::Function* setter_of(const abi::Field& field) {
  return field.accessors ? field.accessors->setter.get() : nullptr;
}

/// The function that computes a property, if it has one.
inline const abi::Function* getter_of(const abi::Field& field) {
  return field.accessors ? field.accessors->getter.get() : nullptr;
}

inline bool is_virtual(const abi::Base& base) { return base.vtable_slot != 0; }

} // namespace inlay::tool

#endif
