// Warns of the pointers to objects that the collector cannot reach.
#ifndef INLAY_PLUGIN_OBJECT_HIDDEN_POINTERS_H
#define INLAY_PLUGIN_OBJECT_HIDDEN_POINTERS_H

#include "read/importer.h"

namespace inlay::plugin {

/// Checks the members of each `Object` class among `subjects` whose table this file emits, unless
/// the class reports its references itself.
void check_hidden_pointers(Importer& importer, llvm::ArrayRef<clang::NamedDecl*> subjects);

} // namespace inlay::plugin

#endif
