// Finds the types through which the collector may have to look.
#ifndef INLAY_PLUGIN_OBJECT_POINTER_SEARCH_H
#define INLAY_PLUGIN_OBJECT_POINTER_SEARCH_H

#include <clang/AST/DeclCXX.h>

namespace inlay::plugin {

/// The type arguments of `record`, if it is a specialization, with packs expanded.
llvm::SmallVector<clang::QualType> type_arguments_of(const clang::CXXRecordDecl* record);

class PointerSearch {
public:
  /// Whether a value of `type` may point to an `Object`. Any class of the user's may be one, or a
  /// base of one, in some other file; the runtime knows, and narrows this down.
  bool may_hold_objects(clang::QualType qualified);

private:
  llvm::DenseMap<const clang::CXXRecordDecl*, bool> known_;
};

} // namespace inlay::plugin

#endif
