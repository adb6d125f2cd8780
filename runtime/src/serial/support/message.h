// Builds messages, and compares and splits names.
#ifndef INLAY_SRC_SERIAL_SUPPORT_MESSAGE_H
#define INLAY_SRC_SERIAL_SUPPORT_MESSAGE_H

#include <inlay/reflect/declaration.h>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace inlay::serial {

/// `text` in quotes, cut short and made printable, since it may come from the input.
std::string quote(std::string_view text);

/// One part of a message. A declaration stands for its name in quotes.
struct Piece {
  Piece(const char* text) : text(text) {}
  Piece(std::string_view text) : text(text) {}
  Piece(std::string text) : text(std::move(text)) {}
  Piece(const Error& cause) : text(cause.what()) {}
  Piece(const Declaration& declaration) : text('\'' + std::string(declaration.name()) + '\'') {}
  Piece(std::integral auto number) : text(std::to_string(number)) {}

  std::string text;
};

using Pieces = std::initializer_list<Piece>;

[[gnu::cold]] std::string join(Pieces pieces);
[[gnu::cold]] Error fail(Pieces pieces);

/// One step of a path: `.key`, or `["key"]` unless it is a plain name.
std::string path_step(std::string_view key);
std::string path_step(std::size_t position);
/// "at 'path': ", from such steps, or nothing if there are none.
std::string at_path(std::string_view steps);

char lower(char c);
bool equals_ignoring_case(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);
/// Removes `prefix` from `text`, if it is there.
inline bool consume(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}
/// `text` without a leading byte-order mark, or an error if it is not UTF-8 but UTF-16.
Result<std::string_view> without_bom(std::string_view text);

/// The items of the specifier `key`.
std::vector<std::string_view> names_in(const Declaration& declaration, Text key);
/// Whether `declaration` has the specifier `key`, and it is not `false`.
bool has_specifier(const Declaration& declaration, Text key);

} // namespace inlay::serial

#endif
