// Builds the messages of errors.
#ifndef INLAY_SRC_REFLECT_SUPPORT_MESSAGE_H
#define INLAY_SRC_REFLECT_SUPPORT_MESSAGE_H

#include <inlay/reflect/declaration.h>

#include <concepts>
#include <string>
#include <string_view>

namespace inlay::detail {

/// One part of a message. A declaration stands for its name in quotes.
class Piece {
public:
  Piece(const char* text) : text_(text) {}
  Piece(std::string_view text) : text_(text) {}
  Piece(const std::string& text) : text_(text) {}
  Piece(const Error& cause) : text_(cause.what()) {}
  Piece(const Declaration& declaration) : text_(declaration.name()), form_(Form::Quoted) {}
  template <std::unsigned_integral N> Piece(N number) : number_(number), form_(Form::Number) {}

  static Piece quoted(std::string_view text) {
    Piece piece(text);
    piece.form_ = Form::Quoted;
    return piece;
  }

  void append_to(std::string& out) const;

private:
  enum class Form : std::uint8_t { Plain, Quoted, Number };

  std::string_view text_;
  std::uint64_t number_ = 0;
  Form form_ = Form::Plain;
};

inline Piece quoted(std::string_view text) { return Piece::quoted(text); }

[[gnu::cold]] std::string join(std::initializer_list<Piece> pieces);
[[gnu::cold]] Error fail(std::initializer_list<Piece> pieces);

/// Prints a problem that no caller can be told of.
[[gnu::cold]] void report(std::string_view message);

} // namespace inlay::detail

#endif
