// What the macros in a mark's specifiers stand for.
//
// `INLAY` passes its specifiers on as written, and once more with macros expanded. The definitions
// themselves are gone after `-E` and outside a named module, and ccache would miss a change to one
// if the preprocessed text did not show it.
#ifndef INLAY_PLUGIN_MARK_EXPANSION_H
#define INLAY_PLUGIN_MARK_EXPANSION_H

#include "mark/specifier_parser.h"

#include <clang/AST/DeclBase.h>

namespace inlay::plugin {

/// Starts the annotation that holds the expanded specifiers, and the attribute that replaces it.
inline constexpr llvm::StringLiteral expansion_prefix = "inlay-expanded:";

/// The value of `specifier`, one of those on `decl`, with any macro replaced by its expansion in
/// parentheses.
std::string expanded_value(const clang::Decl* decl, const Specifier& specifier);

} // namespace inlay::plugin

#endif
