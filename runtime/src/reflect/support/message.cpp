#include "reflect/support/message.h"

#include <cstdio>
#include <cstdlib>

namespace inlay {

Error::Error(Text message) : text_(new char[message.size() + 1]) {
  text_[std::string_view(message).copy(text_, message.size())] = '\0';
}

void Error::abort() const {
  detail::report(what());
  std::abort();
}

namespace detail {

void Piece::append_to(std::string& out) const {
  const auto form = static_cast<Form>(code_ % FormCount);
  std::string_view text;
  switch (form) {
  case Number:
    out += std::to_string(reinterpret_cast<std::uintptr_t>(data_));
    return;
  case Terminated:
    text = static_cast<const char*>(data_);
    break;
  case String:
    text = *static_cast<const std::string*>(data_);
    break;
  case Cause:
    text = static_cast<const Error*>(data_)->what();
    break;
  case Name:
    text = static_cast<const Declaration*>(data_)->name();
    break;
  default:
    text = {static_cast<const char*>(data_), code_ / FormCount};
  }
  const char* quote = form == Quoted || form == Name ? "'" : "";
  out += quote;
  // A NUL in the user's text would end the message.
  for (const char c : text)
    out += c ? std::string_view(&c, 1) : "\\0";
  out += quote;
}

std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces)
    piece.append_to(text);
  return text;
}

Error fail(std::initializer_list<Piece> pieces) { return Error(join(pieces)); }

void report(std::string_view message) {
  std::fprintf(stderr, "inlay: %.*s\n", static_cast<int>(message.size()), message.data());
}

} // namespace detail
} // namespace inlay
