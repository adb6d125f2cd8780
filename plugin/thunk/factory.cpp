#include "thunk/factory.h"

#include "read/classify.h"
#include "thunk/call_graph.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/Sema/EnterExpressionEvaluationContext.h>

using namespace clang;

namespace inlay::plugin {

ThunkFactory::ThunkFactory(CompilerInstance& compiler, model::Unit& unit)
    : sema_(compiler.getSema()), context_(sema_.Context), unit_(unit), trials_(compiler),
      mangler_(ItaniumMangleContext::create(context_, context_.getDiagnostics())),
      // <new> may not be included. Code generation knows this signature, and emits no call to it.
      placement_new_(declare_function(
          context_.getTranslationUnitDecl(), context_.DeclarationNames.getCXXOperatorName(OO_New),
          {}, context_.VoidPtrTy, {context_.getSizeType(), context_.VoidPtrTy})) {}

/// Its linkage is external so that it is certainly emitted. The pass makes it internal.
FunctionDecl* ThunkFactory::declare_thunk(SourceLocation location) {
  const std::string name = "__inlay_thunk_" + std::to_string(unit_.thunks.size());
  const QualType pointer = context_.VoidPtrTy;
  FunctionDecl* thunk =
      declare_function(context_.getTranslationUnitDecl(), &context_.Idents.get(name), location,
                       pointer, {pointer, context_.getPointerType(pointer.withConst()), pointer});
  thunk->addAttr(NoDebugAttr::CreateImplicit(context_));
  return thunk;
}

model::Symbol ThunkFactory::make(SourceLocation location, Linking linking, Recipe recipe) {
  FunctionDecl* thunk = declare_thunk(location);
  const bool compiles = trials_.run([&] {
    const Sema::SynthesizedFunctionScope scope(sema_, thunk);
    Body body(sema_, thunk, placement_new_);
    Stmt* statement = body.block(recipe(body));
    thunk->setBody(statement);
    sema_.DiscardCleanupsInEvaluationContext();
    return statement != nullptr;
  });
  if (!compiles || !is_linkable(thunk, linking)) {
    unit_.has_dead_code |= trials_.any_broken() || thunk->hasBody();
    return {};
  }
  sema_.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(thunk));
  return unit_.thunks.emplace_back(symbol_of(thunk));
}

static bool needs_no_library(const ValueDecl* decl) {
  // Reserved names are the C library's own: __assert_fail, __libc_single_threaded.
  if (is_standard(decl) || is_inlay(decl) ||
      (decl->getIdentifier() && decl->getName().starts_with("__")))
    return true;
  if (const auto* variable = dyn_cast<VarDecl>(decl))
    return variable->hasDefinition();
  const auto* function = cast<FunctionDecl>(decl);
  return function->isDefined() || function->getBuiltinID() ||
         function->isReplaceableGlobalAllocationFunction() ||
         function->isReservedGlobalPlacementOperator();
}

bool ThunkFactory::is_linkable(const FunctionDecl* thunk, Linking linking) {
  // An earlier trial may have broken a function that this one calls, and so raised no new error.
  if (linking == Linking::Anything && !trials_.any_broken())
    return true;
  return all_reachable(thunk, [&](const ValueDecl* decl) {
    const auto* function = dyn_cast<FunctionDecl>(decl);
    if (function ? trials_.is_broken(function) : decl->isInvalidDecl())
      return false;
    return linking == Linking::Anything || needs_no_library(decl);
  });
}

Expr* ThunkFactory::probe(SourceLocation location, llvm::function_ref<Expr*(Body&)> expression) {
  FunctionDecl* thunk = declare_thunk(location);
  Expr* result = nullptr;
  const bool compiles = trials_.run([&] {
    const Sema::SynthesizedFunctionScope scope(sema_, thunk);
    const EnterExpressionEvaluationContext unevaluated(
        sema_, Sema::ExpressionEvaluationContext::Unevaluated);
    Body body(sema_, thunk, placement_new_);
    result = expression(body);
    return result != nullptr;
  });
  return compiles ? result : nullptr;
}

bool ThunkFactory::complete(QualType type, SourceLocation location) {
  if (type->isIncompleteType() &&
      !trials_.run([&] { return sema_.isCompleteType(location, type); }))
    return false;
  const TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
  return !tag || !tag->isInvalidDecl();
}

model::Symbol ThunkFactory::symbol_of(const ValueDecl* decl) {
  if (!mangler_->shouldMangleDeclName(decl))
    return decl->getName().str();
  model::Symbol symbol;
  llvm::raw_string_ostream out(symbol);
  if (const auto* function = dyn_cast<FunctionDecl>(decl))
    mangler_->mangleName(GlobalDecl(function), out);
  else
    mangler_->mangleName(GlobalDecl(cast<VarDecl>(decl)), out);
  return symbol;
}

} // namespace inlay::plugin
