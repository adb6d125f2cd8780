// What the macros of <inlay/unreal.h> and their specifiers mean in Inlay's own keys.
#ifndef INLAY_PLUGIN_MARK_UNREAL_H
#define INLAY_PLUGIN_MARK_UNREAL_H

#include "mark/keys.h"
#include "mark/specifier_parser.h"

#include <clang/AST/Decl.h>

namespace inlay::plugin {

/// Starts the name of the annotation of such a macro. The macro's name follows.
inline constexpr llvm::StringLiteral unreal_prefix = "inlay-unreal:";

class Translation;

struct UnrealMacro {
  llvm::StringLiteral name;
  Targets targets;
  llvm::StringLiteral targets_text; ///< Completes "applies only to".
  void (*translate)(Translation&);
};

/// The macro that `annotation` names, or null.
const UnrealMacro* find_unreal_macro(llvm::StringRef annotation);

/// Whether the macro stands where Unreal lets it and it says nothing: a `UPARAM` on a result, or
/// on a parameter that was copied to a definition or to a function without a mark.
bool is_idle(const UnrealMacro& macro, const clang::Decl* decl);

/// Parses the specifiers of a mark on `decl`, which `macro` made, or `INLAY` if that is null.
/// Unreal's specifiers are all kept, and those of Inlay that they imply are added.
ParsedSpecifiers parse_mark(llvm::StringRef text, const UnrealMacro* macro,
                            const clang::Decl* decl);

} // namespace inlay::plugin

#endif
