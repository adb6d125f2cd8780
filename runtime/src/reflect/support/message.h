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
  Piece(const char* text) : data_(text), code_(Terminated) {}
  Piece(std::string_view text) : data_(text.data()), code_((text.size() * FormCount) + Plain) {}
  Piece(const std::string& text) : data_(&text), code_(String) {}
  Piece(const Error& cause) : data_(&cause), code_(Cause) {}
  Piece(const Declaration& declaration) : data_(&declaration), code_(Name) {}
  template <std::unsigned_integral N>
  Piece(N number) : data_(reinterpret_cast<const void*>(std::uintptr_t{number})), code_(Number) {}

  static Piece quoted(std::string_view text) {
    Piece piece(text);
    piece.code_ += Quoted - Plain;
    return piece;
  }

  void append_to(std::string& out) const;

private:
  enum Form : std::uint8_t {
    Plain,
    Quoted,
    Terminated,
    String,
    Cause,
    Name,
    Number,
    FormCount = 8
  };

  // Hundreds of messages are made of these, so each is two words that take no work to fill in.
  const void* data_;
  std::size_t code_; ///< A `Form`, and above it the size of a view.
};

inline Piece quoted(std::string_view text) { return Piece::quoted(text); }

[[gnu::cold]] std::string join(std::initializer_list<Piece> pieces);
[[gnu::cold]] Error fail(std::initializer_list<Piece> pieces);

/// Prints a problem that no caller can be told of.
[[gnu::cold]] void report(std::string_view message);

} // namespace inlay::detail

#endif
