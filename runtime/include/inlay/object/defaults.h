// Default objects: one for each class, to compare others with and to reset them to.
#ifndef INLAY_OBJECT_DEFAULTS_H
#define INLAY_OBJECT_DEFAULTS_H

#include <inlay/reflect/type_of.h>

namespace inlay {
namespace detail {

INLAY_API Ref require_default(const Class& type);

} // namespace detail

/// The default object of `type`, which is made on first use and lasts for ever. For an `Object`
/// class, `initialize` makes it, and it lives in the class's package.
INLAY_API Result<Ref> default_object(const Class& type);

/// The same. An error fails the construction of the object whose constructor asked, or else aborts.
template <class T> T& default_object() {
  return *detail::require_default(type_of<T>()).template as<T>();
}

/// The default object of `type` if it has been made, or else a `Ref` to nothing.
INLAY_API Ref find_default_object(const Class& type);

/// Whether `property` has another value in `object` than in the default object of its class.
/// Structs and containers are compared part by part. A pointer to a subobject is at its default if
/// the default object's points to its subobject of the same name.
INLAY_API Result<bool> differs_from_default(const Argument& object, const Property& property);
/// A copy of that default, as it would be in `object`.
INLAY_API Result<Value> default_of(const Argument& object, const Property& property);
/// Sets `property` to that default.
INLAY_API Result<void> reset_to_default(const Argument& object, const Property& property);

} // namespace inlay

#endif
