#include "read/templates.h"

#include "compat.h"

using namespace clang;

namespace inlay::plugin {

static NamedDecl* find_in(const DeclContext* scope, StringRef name) {
  if (!scope)
    return nullptr;
  const auto found = scope->lookup(&scope->getParentASTContext().Idents.get(name));
  return found.empty() ? nullptr : found.front();
}

NamedDecl* find_in_inlay(ASTContext& context, ArrayRef<StringRef> path) {
  NamedDecl* found = find_in(context.getTranslationUnitDecl(), "inlay");
  for (const StringRef name : path)
    found = find_in(dyn_cast_if_present<NamespaceDecl>(found), name);
  return found;
}

/// `name<type>`, if it comes from an explicit or a partial specialization.
static CXXRecordDecl* find_specialization(Importer& importer, NamedDecl* name, QualType type) {
  auto* pattern = dyn_cast_if_present<ClassTemplateDecl>(name);
  if (!pattern)
    return nullptr;
  const SourceLocation location = pattern->getLocation();
  QualType result;
  if (!importer.thunks.trials().run([&] {
        TemplateArgumentListInfo arguments(location, location);
        arguments.addArgument(importer.sema.getTrivialTemplateArgumentLoc(type, {}, location));
        result = compat::specialize(importer.sema, pattern, arguments);
        return !result.isNull() && importer.sema.isCompleteType(location, result);
      }))
    return nullptr;
  CXXRecordDecl* record = result->getAsCXXRecordDecl();
  const CXXRecordDecl* source = record->getTemplateInstantiationPattern();
  return !source || isa<ClassTemplatePartialSpecializationDecl>(source) ? record : nullptr;
}

CXXRecordDecl* find_adapter(Importer& importer, QualType type) {
  return find_specialization(importer, find_in_inlay(importer.context, {"Adapter"}), type);
}

QualType standard_hash_of(Importer& importer, QualType type) {
  const CXXRecordDecl* hasher =
      find_specialization(importer, find_in(importer.sema.getStdNamespace(), "hash"), type);
  return hasher ? compat::type_of(hasher) : QualType();
}

} // namespace inlay::plugin
