// Spells the records of a table as C++ would. All text comes out escaped, and on one line.
#ifndef INLAY_TOOL_PRINT_SPELLING_H
#define INLAY_TOOL_PRINT_SPELLING_H

#include <inlay/abi/tables.h>

#include <llvm/ADT/StringRef.h>

#include <string>

namespace inlay::tool {

/// `INLAY(Key, Other = "value")`, or nothing if there is no metadata.
std::string spell_mark(const abi::Declaration& declaration);

/// `class Name : public Base` or `enum class Name : int`.
std::string spell_head(const abi::Table& type);

/// The type of a field or a variable, with its qualifiers.
std::string spell_type(const abi::Field& field);

/// `virtual int name(const T& a, int b = 1) const`. Only a member says that it is static.
std::string spell_function(const abi::Function& function, llvm::StringRef name, bool is_member);

/// The value of an enumerator of `type`, in decimal.
std::string spell_value(const abi::Enumerator& enumerator, const abi::Table& type);

/// A layout hash, as eight hexadecimal digits.
std::string spell_hash(std::uint32_t hash);

} // namespace inlay::tool

#endif
