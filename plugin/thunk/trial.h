// Lets Sema try something on the plugin's behalf, so that a failure is not the user's error.
//
// Type traits cannot say whether an operation compiles: `std::map<K, std::unique_ptr<V>>` claims
// to be copyable. So the plugin instantiates what it wants with diagnostics off, and notes each
// function in which an error arose. Such a function never reaches the object file, because code
// generation emits an instantiation only when something refers to it, and no thunk that can reach
// one is kept.
#ifndef INLAY_PLUGIN_THUNK_TRIAL_H
#define INLAY_PLUGIN_THUNK_TRIAL_H

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Sema/Sema.h>

namespace inlay::plugin {

/// While this lives, Sema can be used although the translation unit has ended.
class Trials {
public:
  explicit Trials(clang::CompilerInstance& compiler);
  ~Trials();
  Trials(const Trials&) = delete;
  Trials& operator=(const Trials&) = delete;

  /// Runs `attempt`, and instantiates all that it needs. Returns whether that went without error.
  bool run(llvm::function_ref<bool()> attempt);

  clang::Sema& sema() const { return sema_; }

  /// Whether the instantiation of `function` has failed.
  bool is_broken(const clang::FunctionDecl* function) const;
  /// Whether any instantiation has.
  bool any_broken() const { return any_broken_; }

private:
  class Observer;

  clang::Sema& sema_;
  clang::LangOptions& language_;
  clang::Scope* saved_scope_;
  bool saved_recovery_;
  bool any_broken_ = false;
  llvm::DenseSet<const clang::Decl*> broken_;
};

} // namespace inlay::plugin

#endif
