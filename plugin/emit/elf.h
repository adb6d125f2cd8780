// All that the plugin knows of the object format.
#ifndef INLAY_PLUGIN_EMIT_ELF_H
#define INLAY_PLUGIN_EMIT_ELF_H

#include <llvm/IR/Module.h>

namespace inlay::plugin::object_format {

/// Lets the linker keep one copy of `global` in each module, and keeps it out of other modules.
void merge_within_module(llvm::GlobalObject& global);

/// Puts `entries` in the module's array of entries, where no linker option may drop them.
void publish_entries(llvm::Module& module, llvm::ArrayRef<llvm::GlobalValue*> entries);

/// Adds the module's one initializer and one finalizer.
void add_module_hooks(llvm::Module& module);

} // namespace inlay::plugin::object_format

#endif
