// Works out how a type is constructed, copied, moved, destroyed, compared and hashed.
//
// Tables are much cheaper to compile than code. So where C++ would do an operation byte by byte or
// member by member, the table says so and the runtime does it. Only the rest gets a thunk.
#ifndef INLAY_PLUGIN_READ_LIFETIME_H
#define INLAY_PLUGIN_READ_LIFETIME_H

#include "read/importer.h"

namespace inlay::plugin {

/// Fills in the methods of the request's table, whose kind and storage are known.
void read_lifetime(Importer& importer, const Request& request);

/// The methods of an enum or a raw pointer.
void set_scalar_methods(model::Table& table);

} // namespace inlay::plugin

#endif
