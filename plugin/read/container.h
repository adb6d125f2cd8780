// Recognises arrays, strings, containers and pointers.
#ifndef INLAY_PLUGIN_READ_CONTAINER_H
#define INLAY_PLUGIN_READ_CONTAINER_H

#include "read/importer.h"

namespace inlay::plugin {

/// Reads the request's type if it is one of those. Otherwise returns false and changes nothing.
bool read_container(Importer& importer, const Request& request);

} // namespace inlay::plugin

#endif
