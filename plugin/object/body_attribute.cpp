// The attribute behind `INLAY_BODY()`, which names a class and its base from inside.
#include "compat.h"
#include "read/classify.h"

#include <clang/Basic/ParsedAttrInfo.h>
#include <clang/Sema/ParsedAttr.h>

using namespace clang;

namespace inlay::plugin {
namespace {

/// The base that is an `Object`, else the first, else `void`.
QualType super_of(const CXXRecordDecl* record) {
  for (const CXXBaseSpecifier& base : record->bases())
    if (is_object_class(base.getType()->getAsCXXRecordDecl()))
      return base.getType();
  return record->bases().empty() ? record->getASTContext().VoidTy
                                 : record->bases_begin()->getType();
}

/// On a member alias called `ThisClass` or `Super`, it makes the alias mean that. It also makes
/// what the macro declares public, which the macro could only do by changing the access of all
/// that follows it.
struct BodyAttribute : ParsedAttrInfo {
  BodyAttribute() {
    static constexpr Spelling spellings[] = {{AttributeCommonInfo::AS_GNU, "inlay_body"}};
    Spellings = spellings;
  }

  AttrHandling handleDeclAttribute(Sema& sema, Decl* decl,
                                   const ParsedAttr& /*attribute*/) const override {
    auto* alias = dyn_cast<TypedefNameDecl>(decl);
    auto* record = dyn_cast<CXXRecordDecl>(decl->getDeclContext());
    if (!alias || !record)
      return NotHandled;

    const QualType type = alias->getName() == "Super" ? super_of(record) : compat::type_of(record);
    alias->setTypeSourceInfo(sema.Context.getTrivialTypeSourceInfo(type, alias->getLocation()));
    alias->setAccess(AS_public);
    for (const char* name : {"static_class", "StaticClass", "StaticStruct"})
      for (NamedDecl* function : record->lookup(&sema.Context.Idents.get(name)))
        function->setAccess(AS_public);
    return AttributeApplied;
  }
};

const ParsedAttrInfoRegistry::Add<BodyAttribute> body_attribute("inlay_body", "");

} // namespace
} // namespace inlay::plugin
