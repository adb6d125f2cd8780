// Reads a struct, class or union.
#ifndef INLAY_PLUGIN_READ_RECORD_H
#define INLAY_PLUGIN_READ_RECORD_H

#include "read/importer.h"

namespace inlay::plugin {

/// Reads what holds for a class whether it is reflected or not: its flags, its bases and the
/// identity of its vtable.
void read_class_facts(Importer& importer, const Request& request, clang::CXXRecordDecl* record);

/// Reads the data members and the marked functions of a reflected class. Of an opaque one it reads
/// only the members that the collector needs, as hidden ones.
void read_members(Importer& importer, const Request& request, clang::CXXRecordDecl* record);

} // namespace inlay::plugin

#endif
