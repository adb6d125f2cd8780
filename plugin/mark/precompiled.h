// Carries what the plugin has noted through a precompiled header or module.
//
// A consumer never sees the declarations in such a file, and to search it would deserialize all of
// it. So the notes are stored in the file when it is built, under a name that is cheap to look up.
#ifndef INLAY_PLUGIN_MARK_PRECOMPILED_H
#define INLAY_PLUGIN_MARK_PRECOMPILED_H

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>

#include <vector>

namespace inlay::plugin {

/// Whether this compile writes a precompiled file and no code.
bool is_precompiling(const clang::CompilerInstance& compiler);

/// Whether `decl` comes from a named module that has an object file other than this one.
bool is_imported(const clang::Decl* decl);

/// Stores `subjects` in the precompiled file that this compile writes, if it writes one.
void save_subjects(clang::CompilerInstance& compiler, llvm::ArrayRef<clang::NamedDecl*> subjects);

/// Appends what the precompiled files of this translation unit have saved.
void load_subjects(clang::Sema& sema, std::vector<clang::NamedDecl*>& subjects);

/// One declaration from each precompiled file that was built with the plugin.
std::vector<const clang::Decl*> saved_notes(clang::ASTContext& context);

/// The types that precompiled files define, apart from local ones and instantiations. This is the
/// slow search that the notes otherwise spare.
std::vector<clang::TagDecl*> find_precompiled_types(clang::ASTContext& context);

} // namespace inlay::plugin

#endif
