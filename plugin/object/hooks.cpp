#include "object/hooks.h"

#include <clang/AST/ASTContext.h>

using namespace clang;

namespace inlay::plugin {

bool overrides_hook(const CXXRecordDecl* record, StringRef name) {
  const DeclarationName wanted = &record->getASTContext().Idents.get(name);
  const auto inherits = [&](const CXXRecordDecl* owner) {
    return llvm::none_of(owner->lookup(wanted), [](const NamedDecl* member) {
      const auto* method = dyn_cast<CXXMethodDecl>(member);
      return method && method->size_overridden_methods() != 0;
    });
  };
  return !inherits(record) || !record->forallBases(inherits);
}

} // namespace inlay::plugin
