// Follows a thunk to everything that code generation would emit or refer to because of it.
#ifndef INLAY_PLUGIN_THUNK_CALL_GRAPH_H
#define INLAY_PLUGIN_THUNK_CALL_GRAPH_H

#include <clang/AST/Decl.h>

namespace inlay::plugin {

/// Whether `accept` holds for every function and global variable that `root` can reach through
/// inline functions, templates, destructors and vtables.
bool all_reachable(const clang::FunctionDecl* root,
                   llvm::function_ref<bool(const clang::ValueDecl*)> accept);

} // namespace inlay::plugin

#endif
