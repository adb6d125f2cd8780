// Reads the `Property` and `Setter` specifiers, which put functions in front of a value.
#ifndef INLAY_PLUGIN_READ_ACCESSORS_H
#define INLAY_PLUGIN_READ_ACCESSORS_H

#include "read/importer.h"

namespace inlay::plugin {

/// The property that `decl`, which was read as `getter`, stands for.
model::Field read_getter(const clang::CXXMethodDecl* decl, const model::Function& getter);

/// Gives `property` the setter that the mark on `decl`, a member of `owner`, names, if any.
void read_setter(Importer& importer, const clang::NamedDecl* decl,
                 const clang::CXXRecordDecl* owner, model::Field& property);

} // namespace inlay::plugin

#endif
