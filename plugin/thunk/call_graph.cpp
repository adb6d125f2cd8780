#include "thunk/call_graph.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

using namespace clang;

namespace inlay::plugin {
namespace {

class Walk {
public:
  Walk(const FunctionDecl* root, llvm::function_ref<bool(const ValueDecl*)> accept)
      : accept_(accept), statements_{root->getBody()} {}

  bool run() {
    while (accepted_ && !(statements_.empty() && functions_.empty())) {
      if (statements_.empty())
        enter(functions_.pop_back_val());
      else if (const Stmt* statement = statements_.pop_back_val())
        visit(statement);
    }
    return accepted_;
  }

private:
  void reach(const ValueDecl* decl) {
    const auto* function = dyn_cast_if_present<FunctionDecl>(decl);
    const auto* variable = dyn_cast_if_present<VarDecl>(decl);
    const bool matters =
        (function && !function->isTrivial()) || (variable && variable->hasGlobalStorage());
    if (!matters || !seen_.insert(decl->getCanonicalDecl()).second)
      return;
    accepted_ = accepted_ && accept_(decl);
    if (function)
      functions_.push_back(function);
  }

  void reach_destructor(QualType type) {
    const CXXRecordDecl* record =
        type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (record && record->hasDefinition() && !record->hasTrivialDestructor())
      reach(record->getDestructor());
  }

  void enter(const FunctionDecl* function) {
    const FunctionDecl* definition = function->getDefinition();
    // An ordinary function is in the object file whatever the thunk does.
    if (!definition || !(definition->isInlined() || definition->isTemplateInstantiation()))
      return;
    statements_.push_back(definition->getBody());
    if (!isa<CXXConstructorDecl, CXXDestructorDecl>(definition))
      return;

    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(definition))
      for (const CXXCtorInitializer* initializer : constructor->inits())
        statements_.push_back(initializer->getInit());
    // Both kinds may destroy the subobjects, and both refer to the vtable.
    const CXXRecordDecl* record = cast<CXXMethodDecl>(definition)->getParent();
    for (const CXXBaseSpecifier& base : record->bases())
      reach_destructor(base.getType());
    if (!record->isUnion())
      for (const FieldDecl* field : record->fields())
        reach_destructor(field->getType());
    for (const CXXMethodDecl* method : record->methods())
      if (method->isVirtual() && !method->isPureVirtual() && !method->isDeleted())
        reach(method);
  }

  void visit(const Stmt* statement) {
    if (const auto* name = dyn_cast<DeclRefExpr>(statement)) {
      if (!name->isNonOdrUse())
        reach(name->getDecl());
    } else if (const auto* member = dyn_cast<MemberExpr>(statement)) {
      reach(member->getMemberDecl());
    } else if (const auto* construct = dyn_cast<CXXConstructExpr>(statement)) {
      reach(construct->getConstructor());
    } else if (const auto* inherited = dyn_cast<CXXInheritedCtorInitExpr>(statement)) {
      reach(inherited->getConstructor());
    } else if (const auto* temporary = dyn_cast<CXXBindTemporaryExpr>(statement)) {
      reach_destructor(temporary->getType());
    } else if (const auto* allocation = dyn_cast<CXXNewExpr>(statement)) {
      reach(allocation->getOperatorNew());
      reach(allocation->getOperatorDelete());
    } else if (const auto* deletion = dyn_cast<CXXDeleteExpr>(statement)) {
      reach(deletion->getOperatorDelete());
      reach_destructor(deletion->getDestroyedType());
    } else if (const auto* argument = dyn_cast<CXXDefaultArgExpr>(statement)) {
      statements_.push_back(argument->getExpr());
    } else if (const auto* initializer = dyn_cast<CXXDefaultInitExpr>(statement)) {
      statements_.push_back(initializer->getExpr());
    } else if (const auto* list = dyn_cast<InitListExpr>(statement)) {
      statements_.push_back(list->getArrayFiller());
    } else if (const auto* declarations = dyn_cast<DeclStmt>(statement)) {
      for (const Decl* decl : declarations->decls())
        if (const auto* variable = dyn_cast<VarDecl>(decl))
          reach_destructor(variable->getType());
    }
    llvm::append_range(statements_, statement->children());
  }

  llvm::function_ref<bool(const ValueDecl*)> accept_;
  SmallVector<const Stmt*, 64> statements_;
  SmallVector<const FunctionDecl*> functions_;
  llvm::SmallPtrSet<const Decl*, 32> seen_;
  bool accepted_ = true;
};

} // namespace

bool all_reachable(const FunctionDecl* root, llvm::function_ref<bool(const ValueDecl*)> accept) {
  return Walk(root, accept).run();
}

} // namespace inlay::plugin
