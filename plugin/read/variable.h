// Reads a global variable or a static data member.
#ifndef INLAY_PLUGIN_READ_VARIABLE_H
#define INLAY_PLUGIN_READ_VARIABLE_H

#include "read/importer.h"

namespace inlay::plugin {

model::Field read_variable(Importer& importer, clang::VarDecl* decl);

} // namespace inlay::plugin

#endif
