#include "mark/expansion.h"

#include <clang/AST/Attr.h>
#include <clang/Lex/Lexer.h>

using namespace clang;

namespace inlay::plugin {
namespace {

/// What follows `key =` in `text`, up to the end of that specifier.
StringRef find_value(const std::string& text, const Specifier& specifier,
                     const LangOptions& language) {
  Lexer lexer({}, language, text.data(), text.data(), text.data() + text.size());
  const int level = specifier.is_meta ? 1 : 0;
  int depth = 0;
  bool after_key = false;
  const char* start = nullptr;
  for (Token token;;) {
    const char* before = lexer.getBufferLocation();
    lexer.LexFromRawLexer(token);
    if (token.is(tok::eof) || (start && depth == level && token.isOneOf(tok::comma, tok::r_paren)))
      return start ? StringRef(start, before - start).trim() : "";
    if (!start && after_key && token.is(tok::equal))
      start = lexer.getBufferLocation();
    after_key = depth == level && token.is(tok::raw_identifier) &&
                token.getRawIdentifier().equals_insensitive(specifier.key);
    depth += token.is(tok::l_paren) - token.is(tok::r_paren);
  }
}

} // namespace

std::string expanded_value(const Decl* decl, const Specifier& specifier) {
  for (const Decl* redeclaration : decl->redecls()) {
    for (const auto* attr : redeclaration->specific_attrs<SwiftAttrAttr>()) {
      StringRef kept = attr->getAttribute();
      if (!kept.consume_front(expansion_prefix))
        continue;
      const std::string text = kept.str(); // The lexer needs a NUL at the end.
      StringRef value = find_value(text, specifier, decl->getLangOpts());
      if (value.empty() || value == specifier.value)
        continue;
      const bool is_negated = specifier.value.starts_with('-') && value.consume_front("-");
      return ((is_negated ? "-(" : "(") + value + ")").str();
    }
  }
  return specifier.value;
}

} // namespace inlay::plugin
