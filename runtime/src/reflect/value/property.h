// Reads and writes one property of one object.
#ifndef INLAY_SRC_REFLECT_VALUE_PROPERTY_H
#define INLAY_SRC_REFLECT_VALUE_PROPERTY_H

#include "reflect/value/temporary.h"

namespace inlay::detail {

/// What `place` leads to through any pointers, optionals and variants.
Result<Place> follow(Place place);

/// The subobject of type `owner` in the object that `place` is or leads to.
Result<Place> object_of(const Place& place, const Type& owner);

/// The bytes of `member`, which is not a reference, in a subobject of its own class.
Place stored_in(const Place& owner, const Property& member);

/// Where the value of `property` is. If a getter returns it by value, that goes into `holder`.
Result<Place> locate(const Property& property, const Place& object, Temporary& holder);

Result<void> read_property(const Property& property, const Place& object, const Destination& out);
Result<void> write_property(const Property& property, const Place& object, const Place& value,
                            const Notice& notice);

} // namespace inlay::detail

#endif
