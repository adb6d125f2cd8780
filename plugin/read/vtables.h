// Lets the runtime tell an object's dynamic type from its vtable, with or without RTTI.
//
// The address of a vtable is no identity: without RTTI, the linker may fold the vtables of two
// classes. So the runtime reads the vtable's RTTI slot, which the plugin fills if it is unused.
#ifndef INLAY_PLUGIN_READ_VTABLES_H
#define INLAY_PLUGIN_READ_VTABLES_H

#include "read/importer.h"

namespace inlay::plugin {

/// Tells `table` what the RTTI slot of `record`'s vtables leads to.
void read_vtable_identity(Importer& importer, const clang::CXXRecordDecl* record,
                          model::Table& table);

/// Called for each vtable that this file emits.
void read_vtable(Importer& importer, const clang::CXXRecordDecl* record);

} // namespace inlay::plugin

#endif
