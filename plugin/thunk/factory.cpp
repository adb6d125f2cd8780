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
          {}, context_.VoidPtrTy, {context_.getSizeType(), context_.VoidPtrTy})),
      system_location_(sema_.SourceMgr.getLocForStartOfFile(
          sema_.SourceMgr.createFileID(llvm::MemoryBufferRef("", "<inlay>"), SrcMgr::C_System))) {}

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
  if (linking == Linking::Optional)
    note_optional_calls(thunk);
  // Coverage would report an implicit function as never run, unless its body is a system header's.
  thunk->setBody(CompoundStmt::Create(context_, thunk->getBody(), FPOptionsOverride(),
                                      system_location_, system_location_));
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

static bool is_forbidden(const ValueDecl* decl) {
  const auto* error = decl->getAttr<ErrorAttr>();
  return decl->hasAttr<UnavailableAttr>() || (error && error->isError() && !is_standard(decl));
}

bool ThunkFactory::is_linkable(const FunctionDecl* thunk, Linking linking) {
  if (linking == Linking::Anything && !trials_.any_broken())
    return true;
  return all_reachable(thunk, [&](const ValueDecl* decl) {
    const auto* function = dyn_cast<FunctionDecl>(decl);
    // An earlier trial may have broken it, and so this one raised no error. Nor does a trial hear
    // of the functions that an attribute forbids.
    if ((function ? trials_.is_broken(function) : decl->isInvalidDecl()) || is_forbidden(decl))
      return false;
    return linking != Linking::StandardLibrary || needs_no_library(decl);
  });
}

/// Only these few: a weak reference takes nothing from an archive, and they come with their class.
void ThunkFactory::note_optional_calls(const FunctionDecl* thunk) {
  unit_.optional_thunks.push_back(symbol_of(thunk));
  all_reachable(thunk, [&](const ValueDecl* decl) {
    const auto* function = dyn_cast<FunctionDecl>(decl);
    if (!function || needs_no_library(function))
      return true;
    if (const auto* constructor = dyn_cast<CXXConstructorDecl>(function)) {
      if (constructor->isCopyOrMoveConstructor())
        for (const CXXCtorType variant : {Ctor_Complete, Ctor_Base})
          unit_.optional_functions.push_back(mangle(GlobalDecl(constructor, variant)));
    } else if (llvm::is_contained({OO_Equal, OO_EqualEqual}, function->getOverloadedOperator())) {
      unit_.optional_functions.push_back(symbol_of(function));
    }
    return true;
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
  const auto* function = dyn_cast<FunctionDecl>(decl);
  return mangle(function ? GlobalDecl(function) : GlobalDecl(cast<VarDecl>(decl)));
}

model::Symbol ThunkFactory::mangle(GlobalDecl decl) {
  model::Symbol symbol;
  llvm::raw_string_ostream out(symbol);
  mangler_->mangleName(decl, out);
  return symbol;
}

} // namespace inlay::plugin
