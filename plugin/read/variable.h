// Reads a global variable or a static data member.
#ifndef INLAY_PLUGIN_READ_VARIABLE_H
#define INLAY_PLUGIN_READ_VARIABLE_H

#include "read/importer.h"

namespace inlay::plugin {

model::Field read_variable(Importer& importer, clang::VarDecl* decl);

/// A `constexpr` variable in a header is private to each file that includes it, but is one constant
/// to its users. For such a variable this is its value as text, and for any other it is empty.
std::string shared_constant_value(const clang::VarDecl* decl);

} // namespace inlay::plugin

#endif
