// Numbers as the tables spell them: in decimal, so that the runtime need not know C++'s literals.
#ifndef INLAY_PLUGIN_MARK_NUMBERS_H
#define INLAY_PLUGIN_MARK_NUMBERS_H

#include <llvm/ADT/APFloat.h>

#include <optional>
#include <string>

namespace inlay::plugin {

/// The shortest decimal text that reads back as `value`, or as the nearest `double` if it is wider.
std::string spell_float(llvm::APFloat value);

/// The value of a C++ numeric literal in decimal, without separators or a suffix.
std::optional<std::string> normalize_number(llvm::StringRef spelling);

} // namespace inlay::plugin

#endif
