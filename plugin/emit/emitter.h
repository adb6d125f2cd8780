// Lays the model of a translation unit into its IR.
#ifndef INLAY_PLUGIN_EMIT_EMITTER_H
#define INLAY_PLUGIN_EMIT_EMITTER_H

#include "model.h"

#include <llvm/IR/Module.h>

namespace inlay::plugin {

/// Must run before any optimization, while slots are still empty and thunks are still there.
void emit_unit(const model::Unit& unit, llvm::Module& module);

} // namespace inlay::plugin

#endif
