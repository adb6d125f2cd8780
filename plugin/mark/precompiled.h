// Carries the list of reflected declarations through a precompiled header or module.
//
// A consumer never sees the declarations in such a file, and to search it would deserialize all of
// it. So the list is stored in the file when it is built, under a name that is cheap to look up.
#ifndef INLAY_PLUGIN_MARK_PRECOMPILED_H
#define INLAY_PLUGIN_MARK_PRECOMPILED_H

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/CompilerInstance.h>

#include <vector>

namespace inlay::plugin {

/// Whether this compile writes a precompiled file and no code.
bool is_precompiling(const clang::CompilerInstance& compiler);

void save_subjects(clang::ASTContext& context, llvm::ArrayRef<clang::NamedDecl*> subjects);

/// Appends what the precompiled files of this translation unit have saved.
void load_subjects(clang::ASTContext& context, std::vector<clang::NamedDecl*>& subjects);

} // namespace inlay::plugin

#endif
