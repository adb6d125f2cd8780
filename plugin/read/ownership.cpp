#include "read/ownership.h"

#include "mark/mark.h"

#include <clang/AST/DeclTemplate.h>

using namespace clang;

namespace inlay::plugin {

static bool is_declared_out_of_line(const CXXMethodDecl* method) {
  return method->isUserProvided() && !method->isInlined();
}

/// Whether the program cannot link with the class's table unless `method` is defined.
static bool is_required(const CXXMethodDecl* method) {
  if (isa<CXXDestructorDecl>(method))
    return method->getAccess() == AS_public && !method->isPureVirtual();
  const auto* constructor = dyn_cast<CXXConstructorDecl>(method);
  if (method->isPureVirtual() || (constructor && method->getParent()->isAbstract()))
    return false;
  if (is_marked(method))
    return !Specifiers(method).has("Event");
  return constructor && constructor->getAccess() == AS_public &&
         constructor->isDefaultConstructor();
}

static bool emits_class(const CXXRecordDecl* record) {
  if (!record->isExternallyVisible() || !is_marked_type(record) ||
      isTemplateInstantiation(record->getTemplateSpecializationKind()))
    return true;
  bool has_owner = false;
  for (const Decl* member : record->decls()) {
    if (const auto* method = dyn_cast<CXXMethodDecl>(member);
        method && is_declared_out_of_line(method)) {
      if (method->isDefined())
        return true;
      has_owner = has_owner || is_required(method);
    } else if (const auto* variable = dyn_cast<VarDecl>(member);
               variable && !variable->isInline() && variable->getDefinition()) {
      return true;
    }
  }
  return !has_owner;
}

bool is_emitted_here(const NamedDecl* decl) {
  if (const auto* record = dyn_cast<CXXRecordDecl>(decl))
    return !record->hasDefinition() || emits_class(record->getDefinition());
  if (const auto* function = dyn_cast<FunctionDecl>(decl))
    return function->isDefined();
  if (const auto* variable = dyn_cast<VarDecl>(decl))
    return variable->getDefinition() != nullptr;
  return true;
}

} // namespace inlay::plugin
