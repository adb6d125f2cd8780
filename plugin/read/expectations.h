// Notes the marked classes that this file leaves to their owners.
//
// If the owner is compiled without the plugin, or is not linked, these notes are all that the
// runtime has to name the class by.
#ifndef INLAY_PLUGIN_READ_EXPECTATIONS_H
#define INLAY_PLUGIN_READ_EXPECTATIONS_H

#include "read/importer.h"

namespace inlay::plugin {

/// Must come after all tables have been read, which may use the classes.
void read_expectations(Importer& importer, llvm::ArrayRef<clang::NamedDecl*> subjects);

} // namespace inlay::plugin

#endif
