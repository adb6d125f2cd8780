#include "unicode.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace inlay::imgui {
namespace {

constexpr char32_t invalid = 0xffffffff;

/// Takes the first unit off `bytes`.
char32_t take_unit(std::string_view& bytes, std::size_t width) {
  char32_t unit = 0;
  width = std::min(width, bytes.size());
  std::memcpy(&unit, bytes.data(), width);
  bytes.remove_prefix(width);
  return unit;
}

std::size_t utf8_length(char32_t code) {
  return std::size_t{1} + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
}

char32_t finish_utf8(char32_t lead, std::string_view& bytes) {
  const std::size_t length = std::countl_one(static_cast<unsigned char>(lead));
  char32_t code = lead & (0x7fU >> length);
  for (std::size_t index = 1; index < length; ++index) {
    if (bytes.empty() || (bytes[0] & 0xc0) != 0x80)
      return invalid;
    code = (code << 6) | (take_unit(bytes, 1) & 0x3f);
  }
  return length > 1 && length == utf8_length(code) ? code : invalid;
}

/// Takes the first character off `bytes`.
char32_t take_character(std::string_view& bytes, std::size_t width) {
  char32_t code = take_unit(bytes, width);
  if (width == 1 && code >= 0x80)
    code = finish_utf8(code, bytes);
  if (std::string_view rest = bytes; width == 2 && code >> 10 == 0xd800 >> 10) {
    if (const char32_t low = take_unit(rest, 2); low >> 10 == 0xdc00 >> 10) {
      code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
      bytes = rest;
    }
  }
  return code > 0x10ffff || code >> 11 == 0xd800 >> 11 ? invalid : code;
}

void append(std::string& bytes, char32_t code, std::size_t width) {
  const auto put = [&](char32_t unit) { bytes.append(reinterpret_cast<char*>(&unit), width); };
  if (width == 1 && code >= 0x80) {
    std::size_t rest = utf8_length(code) - 1;
    put((0xff80U >> rest) | (code >> (6 * rest)));
    while (rest-- > 0)
      put(0x80 | ((code >> (6 * rest)) & 0x3f));
  } else if (width == 2 && code >= 0x10000) {
    put(0xd800 + ((code - 0x10000) >> 10));
    put(0xdc00 + (code & 0x3ff));
  } else {
    put(code);
  }
}

} // namespace

Utf8 to_utf8(std::string_view bytes, std::size_t width) {
  Utf8 result;
  while (!bytes.empty()) {
    char32_t code = take_character(bytes, width);
    if (code == invalid || code == 0) {
      result.is_exact = false;
      code = '?';
    }
    result.largest = std::max(result.largest, code);
    append(result.text, code, 1);
  }
  return result;
}

std::string from_utf8(std::string_view text, std::size_t width) {
  std::string bytes;
  while (!text.empty()) {
    const char32_t code = take_character(text, 1);
    append(bytes, code == invalid ? '?' : code, width);
  }
  return bytes;
}

} // namespace inlay::imgui
