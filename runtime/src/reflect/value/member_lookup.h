// Finds the member that a name in a path means, or says why there is none.
#ifndef INLAY_SRC_REFLECT_VALUE_MEMBER_LOOKUP_H
#define INLAY_SRC_REFLECT_VALUE_MEMBER_LOOKUP_H

#include "reflect/link/functions.h"

namespace inlay::detail {

// These search the dynamic type of `object` first. They leave `object` at the subobject in which
// the member was found.

const Property* find_property_in(Place& object, std::string_view name);
const Overloads* find_functions_in(Place& object, std::string_view name);

[[gnu::cold]] Error no_such_property(const Place& object, std::string_view name);
[[gnu::cold]] Error no_such_function(const Place& object, std::string_view name);

} // namespace inlay::detail

#endif
