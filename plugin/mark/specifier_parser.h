// Parses the text between the parentheses of INLAY(...).
//
//     list      = [specifier {"," specifier} [","]]
//     specifier = key ["=" value] | "meta" "=" "(" list ")"
//     value     = string {string} | name | ["+" | "-"] number | "(" [item {"," item} [","]] ")"
//     item      = value | key "=" value
//
// Under `meta` nothing is an error: what does not fit the grammar is kept as written.
//
// Unreal's grammar also has `key(list)` for `key = (list)`, and keeps any odd value as written.
#ifndef INLAY_PLUGIN_MARK_SPECIFIER_PARSER_H
#define INLAY_PLUGIN_MARK_SPECIFIER_PARSER_H

#include <clang/Basic/LangOptions.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Basic/TargetInfo.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace inlay::plugin {

/// Where a token stands in the parsed text.
struct TextPosition {
  unsigned token = 0; ///< The number of tokens before it.
  unsigned offset = 0;
  unsigned length = 0;
};

struct Specifier {
  enum class Form : std::uint8_t { Bare, String, Name, Number, List };

  std::string key;
  /// Strings are unescaped, numbers are in decimal without a suffix, and lists are joined by
  /// commas.
  std::string value = "true";
  Form form = Form::Bare;
  bool is_meta = false; ///< Written under `meta`.
  TextPosition key_position;
  TextPosition value_position;
};

struct SyntaxError {
  std::string message;
  TextPosition position;
};

struct ParsedSpecifiers {
  std::vector<Specifier> specifiers; ///< Those before the error, if there is one.
  std::optional<SyntaxError> error;
};

/// What Clang's lexer and its reader of string literals need.
struct LexerContext {
  const clang::SourceManager& sources;
  const clang::LangOptions& language;
  const clang::TargetInfo& target;
};

enum class Grammar : std::uint8_t { Inlay, Unreal };

ParsedSpecifiers parse_specifiers(llvm::StringRef text, const LexerContext& context,
                                  Grammar grammar);

} // namespace inlay::plugin

#endif
