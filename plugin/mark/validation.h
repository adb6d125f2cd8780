// Diagnoses marks that would otherwise be silently lost.
#ifndef INLAY_PLUGIN_MARK_VALIDATION_H
#define INLAY_PLUGIN_MARK_VALIDATION_H

#include "options.h"
#include "read/type_names.h"

#include <clang/Sema/Sema.h>

namespace inlay::plugin {

/// Checks that each of `marked` can be reflected, belongs to something that is, and names members
/// that exist. This waits for the end of the file, when unnamed types have their names.
void validate_marks(llvm::ArrayRef<clang::Decl*> marked, clang::Sema& sema, const Options& options,
                    TypeNames& names);

/// Whether `-fplugin-arg-inlay-reflect` asks for `tag`.
bool is_selected_by_glob(const clang::TagDecl* tag, const Options& options, TypeNames& names);

/// The member functions of `record`, or of its bases, that have this name.
llvm::SmallVector<clang::CXXMethodDecl*>
find_methods(clang::Sema& sema, const clang::CXXRecordDecl* record, llvm::StringRef name);

} // namespace inlay::plugin

#endif
