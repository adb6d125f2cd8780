#include "object/pointer_search.h"

#include "read/classify.h"

using namespace clang;

namespace inlay::plugin {

SmallVector<QualType> type_arguments_of(const CXXRecordDecl* record) {
  SmallVector<QualType> types;
  if (const auto* specialization = dyn_cast<ClassTemplateSpecializationDecl>(record))
    for (const TemplateArgument& outer : specialization->getTemplateArgs().asArray())
      for (const TemplateArgument& argument :
           outer.getKind() == TemplateArgument::Pack ? outer.pack_elements() : ArrayRef(outer))
        if (argument.getKind() == TemplateArgument::Type)
          types.push_back(argument.getAsType());
  return types;
}

bool PointerSearch::may_hold_objects(QualType qualified) {
  const Type* type = qualified->getBaseElementTypeUnsafe();
  if (type->isPointerType() || type->isReferenceType()) {
    const CXXRecordDecl* target = type->getPointeeCXXRecordDecl();
    return target && !is_standard(target);
  }
  const CXXRecordDecl* record = type->getAsCXXRecordDecl();
  if (!record)
    return false;
  if (!record->hasDefinition() && !is_standard(record))
    return true;
  if (const auto [known, is_new] = known_.try_emplace(record, false); !is_new)
    return known->second;

  const auto holds = [&](const auto& part) { return may_hold_objects(part.getType()); };
  const bool result = llvm::any_of(type_arguments_of(record),
                                   [&](QualType argument) { return may_hold_objects(argument); }) ||
                      (record->hasDefinition() &&
                       (llvm::any_of(llvm::make_pointee_range(record->fields()), holds) ||
                        llvm::any_of(record->bases(), holds)));
  known_[record] = result;
  return result;
}

} // namespace inlay::plugin
