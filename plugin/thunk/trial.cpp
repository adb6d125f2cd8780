#include "thunk/trial.h"

#include <clang/Sema/TemplateInstCallback.h>

using namespace clang;

namespace inlay::plugin {

/// Blames each error on all the functions that were being instantiated when it arose.
class Trials::Observer : public TemplateInstantiationCallback {
public:
  explicit Observer(Trials& trials) : trials_(trials) {}

  void initialize(const Sema& /*sema*/) override {}
  void finalize(const Sema& /*sema*/) override {}

  void atTemplateBegin(const Sema& sema, const Sema::CodeSynthesisContext& context) override {
    if (is_instantiation(context))
      traps_.emplace_back(sema.getDiagnostics());
  }

  void atTemplateEnd(const Sema& /*sema*/, const Sema::CodeSynthesisContext& context) override {
    if (!is_instantiation(context))
      return;
    if (traps_.back().hasUnrecoverableErrorOccurred() || context.Entity->isInvalidDecl()) {
      trials_.any_broken_ = true;
      trials_.broken_.insert(context.Entity->getCanonicalDecl());
    }
    traps_.pop_back();
  }

private:
  static bool is_instantiation(const Sema::CodeSynthesisContext& context) {
    return context.Kind == Sema::CodeSynthesisContext::TemplateInstantiation && context.Entity;
  }

  Trials& trials_;
  std::vector<DiagnosticErrorTrap> traps_;
};

Trials::Trials(CompilerInstance& compiler)
    : sema_(compiler.getSema()),
      // Those of a precompiled input are not the compiler's.
      language_(const_cast<LangOptions&>(sema_.getLangOpts())), saved_scope_(sema_.TUScope),
      saved_recovery_(language_.RecoveryAST) {
  // Sema has dropped the file's scope, but the parser still holds it. Builtins are declared there.
  if (!sema_.TUScope)
    sema_.TUScope = sema_.getCurScope();
  // A recovery expression would hide a failure inside a function that looks valid.
  language_.RecoveryAST = false;
  sema_.TemplateInstCallbacks.push_back(std::make_unique<Observer>(*this));
}

Trials::~Trials() {
  sema_.TemplateInstCallbacks.pop_back();
  language_.RecoveryAST = saved_recovery_;
  sema_.TUScope = saved_scope_;
}

bool Trials::run(llvm::function_ref<bool()> attempt) {
  DiagnosticsEngine& diags = sema_.getDiagnostics();
  const bool was_suppressing = diags.getSuppressAllDiagnostics();
  diags.setSuppressAllDiagnostics(true);
  const DiagnosticErrorTrap trap(diags);

  const bool built = attempt();
  do
    sema_.PerformPendingInstantiations();
  while (sema_.DefineUsedVTables());

  diags.setSuppressAllDiagnostics(was_suppressing);
  // A warning that -Werror has raised is recoverable, and is no reason to give up.
  return built && !trap.hasUnrecoverableErrorOccurred();
}

bool Trials::is_broken(const FunctionDecl* function) const {
  return function->isInvalidDecl() || broken_.contains(function->getCanonicalDecl());
}

} // namespace inlay::plugin
