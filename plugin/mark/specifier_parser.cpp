#include "mark/specifier_parser.h"

#include "mark/numbers.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/LiteralSupport.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace inlay::plugin {
namespace {

using Form = Specifier::Form;

/// Deeper lists are refused, which bounds the parser's recursion.
constexpr unsigned max_depth = 32;

class Parser {
public:
  Parser(StringRef text, const LexerContext& context, Grammar grammar)
      : text_(text), context_(context), is_lenient_(grammar == Grammar::Unreal) {
    // Starting from the null location makes each token's location its offset.
    Lexer lexer(SourceLocation(), context.language, text_.data(), text_.data(),
                text_.data() + text_.size());
    do
      lexer.LexFromRawLexer(tokens_.emplace_back());
    while (tokens_.back().isNot(tok::eof));
  }

  ParsedSpecifiers run() && {
    while (!at(tok::eof) && specifier() &&
           (at(tok::eof) || expect(tok::comma, "expected ',' between specifiers"))) {
    }
    return std::move(result_);
  }

private:
  bool specifier() {
    if (!at(tok::raw_identifier))
      return fail("expected the name of a specifier");
    Specifier specifier = key();
    const bool has_value = take(tok::equal) || (is_lenient_ && at(tok::l_paren));
    if (StringRef(specifier.key).equals_insensitive("meta"))
      return (has_value || fail("expected '=' after 'meta'")) &&
             expect(tok::l_paren, "expected '(' after 'meta ='") && meta_list();
    if (has_value && is_lenient_ && !at(tok::comma) && !at(tok::eof))
      any_value(specifier);
    else if (has_value && !value(specifier, 0))
      return false;
    result_.specifiers.push_back(std::move(specifier));
    return true;
  }

  Specifier key() {
    Specifier specifier;
    specifier.key_position = specifier.value_position = position();
    specifier.key = spelling(next_++);
    return specifier;
  }

  bool meta_list() {
    while (!take(tok::r_paren)) {
      if (at(tok::eof))
        return fail("expected ')'");
      if (!take(tok::comma))
        result_.specifiers.push_back(meta_item());
    }
    return true;
  }

  Specifier meta_item() {
    Specifier item;
    item.is_meta = true;
    item.key = verbatim(/*stop_at_equal=*/true);
    if (take(tok::equal))
      any_value(item);
    return item;
  }

  /// A value, or else whatever text stands in its place.
  void any_value(Specifier& out) {
    const unsigned start = next_;
    const bool fits = value(out, 0);
    // Outside `meta`, a word after a value is the next key, and the caller misses its comma.
    if (fits && (at(tok::comma) || at(tok::r_paren) || at(tok::eof) ||
                 (!out.is_meta && at(tok::raw_identifier))))
      return;
    result_.error.reset();
    next_ = start;
    out.form = Form::String;
    out.value = verbatim(/*stop_at_equal=*/!out.is_meta);
  }

  /// The text up to the end of the current item of a list.
  std::string verbatim(bool stop_at_equal) {
    const unsigned begin = position().offset;
    for (unsigned depth = 0; !at(tok::eof); ++next_) {
      if (depth == 0 && (at(tok::comma) || at(tok::r_paren) || (stop_at_equal && at(tok::equal))))
        break;
      depth += at(tok::l_paren);
      depth -= at(tok::r_paren);
    }
    return StringRef(text_).slice(begin, position().offset).trim().str();
  }

  bool value(Specifier& out, unsigned depth) {
    out.value_position = position();
    out.value.clear();
    if (at_string())
      return string(out);
    if (at(tok::raw_identifier) || at(tok::coloncolon))
      return name(out);
    if (at(tok::l_paren))
      return list(out, depth + 1);
    return number(out);
  }

  bool string(Specifier& out) {
    const unsigned first = next_;
    while (at_string())
      ++next_;
    const StringLiteralParser literal(ArrayRef(tokens_).slice(first, next_ - first),
                                      context_.sources, context_.language, context_.target);
    if (literal.hadError || literal.GetString().contains('\0') || !literal.getUDSuffix().empty()) {
      next_ = first;
      return fail("invalid string");
    }
    out.form = Form::String;
    out.value = literal.GetString();
    return true;
  }

  bool name(Specifier& out) {
    out.form = Form::Name;
    if (at(tok::raw_identifier))
      out.value += spelling(next_++);
    while (take(tok::coloncolon)) {
      if (!at(tok::raw_identifier))
        return fail("expected a name after '::'");
      out.value += "::" + spelling(next_++).str();
    }
    // Unreal's users write either.
    if (out.value == "True" || out.value == "False")
      out.value = StringRef(out.value).lower();
    return true;
  }

  bool number(Specifier& out) {
    if (take(tok::minus))
      out.value = "-";
    else
      take(tok::plus);
    if (at(tok::raw_identifier) || at(tok::coloncolon))
      return name(out); // A negated constant.
    if (!at(tok::numeric_constant))
      return fail("expected a string, a name, a number or a list");
    const std::optional<std::string> digits = normalize_number(spelling(next_));
    if (!digits)
      return fail("invalid number");
    ++next_;
    out.form = Form::Number;
    out.value += *digits;
    return true;
  }

  bool list(Specifier& out, unsigned depth) {
    if (depth > max_depth)
      return fail("lists are nested too deeply");
    ++next_;
    out.form = Form::List;
    for (llvm::ListSeparator comma(","); !take(tok::r_paren);) {
      out.value += StringRef(comma);
      if (!list_value(out.value, depth))
        return false;
      if (take(tok::equal)) {
        out.value += '=';
        if (!list_value(out.value, depth))
          return false;
      }
      if (!at(tok::r_paren) && !expect(tok::comma, "expected ',' or ')'"))
        return false;
    }
    return true;
  }

  bool list_value(std::string& out, unsigned depth) {
    Specifier item;
    if (!value(item, depth))
      return false;
    out += item.form == Form::List ? "(" + item.value + ")" : item.value;
    return true;
  }

  bool at(tok::TokenKind kind) const { return tokens_[next_].is(kind); }
  bool at_string() const { return at(tok::string_literal) || at(tok::utf8_string_literal); }
  bool take(tok::TokenKind kind) {
    const bool found = at(kind);
    next_ += found;
    return found;
  }
  bool expect(tok::TokenKind kind, const char* message) { return take(kind) || fail(message); }
  bool fail(const char* message) {
    result_.error = {message, position()};
    return false;
  }

  TextPosition position() const { return position(next_); }
  TextPosition position(unsigned index) const {
    return {index, tokens_[index].getLocation().getRawEncoding(), tokens_[index].getLength()};
  }
  StringRef spelling(unsigned index) const {
    return StringRef(text_).substr(position(index).offset, position(index).length);
  }

  const std::string text_; // The lexer needs a terminator.
  const LexerContext& context_;
  bool is_lenient_;
  SmallVector<Token> tokens_;
  unsigned next_ = 0;
  ParsedSpecifiers result_;
};

} // namespace

ParsedSpecifiers parse_specifiers(StringRef text, const LexerContext& context, Grammar grammar) {
  return text.empty() ? ParsedSpecifiers() : Parser(text, context, grammar).run();
}

} // namespace inlay::plugin
