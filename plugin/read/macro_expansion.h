// Expands a macro that a specifier names. `INLAY` turns its arguments into a string unexpanded.
#ifndef INLAY_PLUGIN_READ_MACRO_EXPANSION_H
#define INLAY_PLUGIN_READ_MACRO_EXPANSION_H

#include <clang/Lex/Preprocessor.h>

#include <optional>

namespace inlay::plugin {

/// The tokens that `name` would have expanded to at `location`, if it was an object-like macro.
/// An expansion that the mark has kept, in parentheses, gives its own tokens.
std::optional<llvm::SmallVector<clang::Token>> expand_macro(clang::Preprocessor& preprocessor,
                                                            llvm::StringRef name,
                                                            clang::SourceLocation location);

} // namespace inlay::plugin

#endif
