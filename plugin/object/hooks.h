// The virtual functions through which the object system calls an object.
#ifndef INLAY_PLUGIN_OBJECT_HOOKS_H
#define INLAY_PLUGIN_OBJECT_HOOKS_H

#include <clang/AST/DeclCXX.h>

namespace inlay::plugin {

/// Whether `record`, or a base of it, overrides the function `name` of `inlay::Object`.
bool overrides_hook(const clang::CXXRecordDecl* record, llvm::StringRef name);

} // namespace inlay::plugin

#endif
