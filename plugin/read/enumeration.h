// Reads an enum.
#ifndef INLAY_PLUGIN_READ_ENUMERATION_H
#define INLAY_PLUGIN_READ_ENUMERATION_H

#include "read/importer.h"

namespace inlay::plugin {

void read_enum(Importer& importer, const Request& request, clang::EnumDecl* decl);

} // namespace inlay::plugin

#endif
