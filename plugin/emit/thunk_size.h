// Trades the size of thunks against their speed.
#ifndef INLAY_PLUGIN_EMIT_THUNK_SIZE_H
#define INLAY_PLUGIN_EMIT_THUNK_SIZE_H

#include <llvm/IR/PassManager.h>

namespace inlay::plugin {

/// A thunk should call a large function, not hold a second copy of it.
void keep_small(llvm::Function& thunk);

/// The smallest way to fill or copy memory is `rep stos` or `rep movs`, which is slow to start. So
/// this relaxes the thunks that do either, once inlining has shown which they are.
struct FastCopiesPass : llvm::PassInfoMixin<FastCopiesPass> {
  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
};

} // namespace inlay::plugin

#endif
