// Finds the specializations of `std::hash` and `inlay::Adapter` for a type.
#ifndef INLAY_PLUGIN_READ_TEMPLATES_H
#define INLAY_PLUGIN_READ_TEMPLATES_H

#include "read/importer.h"

namespace inlay::plugin {

/// `inlay::name`, or null if the file does not declare it.
clang::NamedDecl* find_in_inlay(clang::ASTContext& context, llvm::ArrayRef<llvm::StringRef> path);

/// The user's `inlay::Adapter<type>`, or null.
clang::CXXRecordDecl* find_adapter(Importer& importer, clang::QualType type);

/// `std::hash<type>` if someone has specialized it, else null.
clang::QualType standard_hash_of(Importer& importer, clang::QualType type);

/// Whether the arguments of `specialization` from `index` on are what it would get without them.
/// Unlike Clang's own test, this works out a default such as `N * 2` or `typename T::type`.
bool has_computed_default(Trials& trials,
                          const clang::ClassTemplateSpecializationDecl* specialization,
                          unsigned index);

} // namespace inlay::plugin

#endif
