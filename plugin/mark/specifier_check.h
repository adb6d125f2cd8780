// Diagnoses the text of one mark: its syntax, and its use of Inlay's keys.
#ifndef INLAY_PLUGIN_MARK_SPECIFIER_CHECK_H
#define INLAY_PLUGIN_MARK_SPECIFIER_CHECK_H

#include "mark/unreal.h"

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>

namespace inlay::plugin {

/// Checks `literal`, the specifiers of the mark at `attribute` on `decl`. `macro` is null for
/// `INLAY`.
void check_specifiers(const clang::Decl* decl, const clang::StringLiteral* literal,
                      const UnrealMacro* macro, clang::SourceLocation attribute);

} // namespace inlay::plugin

#endif
