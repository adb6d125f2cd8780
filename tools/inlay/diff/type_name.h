// What the name of a type says of how its values are saved.
#ifndef INLAY_TOOL_DIFF_TYPE_NAME_H
#define INLAY_TOOL_DIFF_TYPE_NAME_H

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <string>
#include <vector>

namespace inlay::tool {

struct TypeName {
  enum Kind : std::uint8_t {
    Other,
    Integer,
    Float,
    String,
    Duration,
    Sequence,
    Set,
    Map,
    Tuple,
    Variant,
    Optional,
    Unique,
    Shared,
    Reference,
  };
  static constexpr std::uint64_t any_length = ~std::uint64_t{0};

  explicit TypeName(llvm::StringRef spelling);

  std::string text; ///< Without `const`.
  std::string head; ///< Without template arguments.
  Kind kind = Other;
  /// Its template arguments, or else its element or its target.
  std::vector<std::string> arguments;
  unsigned digits = 0; ///< The bits that a number holds exactly, without its sign.
  bool is_signed = false;
  bool is_multi = false;
  std::uint64_t length = any_length; ///< Of an array.
};

/// Splits at the commas that are outside brackets.
std::vector<std::string> split_list(llvm::StringRef list);

} // namespace inlay::tool

#endif
