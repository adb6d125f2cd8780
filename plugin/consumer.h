// Drives the plugin through one translation unit.
#ifndef INLAY_PLUGIN_CONSUMER_H
#define INLAY_PLUGIN_CONSUMER_H

#include "model.h"
#include "options.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>

#include <memory>

namespace inlay::plugin {

/// A consumer that runs ahead of code generation. It notes marks while the file is parsed, and
/// fills `unit` at its end.
std::unique_ptr<clang::ASTConsumer> make_consumer(clang::CompilerInstance& compiler,
                                                  Options options,
                                                  std::shared_ptr<model::Unit> unit);

} // namespace inlay::plugin

#endif
