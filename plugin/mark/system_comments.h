// Brings back the doc comments of system headers that have marks, and of named modules.
//
// Clang drops every comment in a system header. Keeping them all would slow each file that includes
// the standard library, so only a header with a mark is read again. It also stores no
// comment in a module interface.
#ifndef INLAY_PLUGIN_MARK_SYSTEM_COMMENTS_H
#define INLAY_PLUGIN_MARK_SYSTEM_COMMENTS_H

#include <clang/AST/DeclBase.h>
#include <llvm/ADT/DenseSet.h>

namespace inlay::plugin {

class SystemComments {
public:
  /// Gives Clang the comments that it dropped from the header of `decl`, once for each header.
  void restore(const clang::Decl* decl);
  /// Likewise, if `decl` was read from a named module.
  void restore_module(const clang::Decl* decl);

private:
  llvm::DenseSet<clang::FileID> restored_;
};

} // namespace inlay::plugin

#endif
