// Reads what every declaration has: its metadata, its doc comment and its position.
#ifndef INLAY_PLUGIN_READ_DECLARATION_H
#define INLAY_PLUGIN_READ_DECLARATION_H

#include "read/importer.h"

namespace inlay::plugin {

model::Declaration read_declaration(Importer& importer, const clang::NamedDecl* decl,
                                    std::string name);

/// The declaration of a reflected type. A marked alias adds its metadata to the type's own, and
/// its doc comment if the type has none.
model::Declaration read_type_declaration(Importer& importer, const Request& request);

/// Whether the type, or the marked alias that asks for it, has the specifier `key`.
bool has_type_specifier(const Request& request, llvm::StringRef key);

} // namespace inlay::plugin

#endif
