// What the object system keeps for a class, whichever table that is bound to.
#ifndef INLAY_SRC_OBJECT_CLASS_STATE_H
#define INLAY_SRC_OBJECT_CLASS_STATE_H

#include "reflect/link/binding.h"

namespace inlay {

class Object;

namespace detail {

struct Node;
struct Override;

/// A property or an interface that a class made at run time adds to its native base.
struct Addition {
  const Type* type;
  std::size_t offset;
  const Value* initial; ///< Null if it is default-constructed.
  bool is_interface;
};

/// It is never freed.
struct ClassState {
  explicit ClassState(const Class& type) : type(type), native(&type) {}

  const Class& type;
  const Class* native;           ///< The nearest class that was not made at run time.
  std::size_t object_offset = 0; ///< Of its base `Object`.
  std::size_t alignment = 0;

  /// Its own objects that have not been freed, oldest first. The heap's lock guards these two.
  std::vector<Node*> nodes;
  bool is_listed = false;

  void* default_address = nullptr;
  Value default_value; ///< Owns the default object of a class that is no `Object`.
  Value data;          ///< Its `ClassData`, unless it shares that of a base.

  /// For a class made at run time, with those of its bases.
  std::vector<Addition> additions;
  std::vector<const Override*> overrides;
};

/// Takes the registry's lock the first time.
ClassState& state_for(const Class& type);

inline ClassState& existing_state(const Type& type) {
  return *static_cast<ClassState*>(Internals::identity(type).extension);
}

} // namespace detail
} // namespace inlay

#endif
