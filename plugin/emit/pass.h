// Gets the emitter run on the IR of a translation unit.
#ifndef INLAY_PLUGIN_EMIT_PASS_H
#define INLAY_PLUGIN_EMIT_PASS_H

#include "model.h"

#include <clang/Basic/CodeGenOptions.h>

#include <memory>

namespace inlay::plugin {

/// Arranges for `unit`, which is filled in later, to be emitted whenever IR is produced.
void schedule_table_pass(clang::CodeGenOptions& options, std::shared_ptr<model::Unit> unit);

} // namespace inlay::plugin

#endif
