#include "lua/value/text.h"

#include <bit>

namespace inlay::lua {

static constexpr char32_t first_high_surrogate = 0xd800, first_low_surrogate = 0xdc00;
static constexpr char32_t first_supplementary = 0x10000, last_code_point = 0x10ffff;

static bool is_valid(char32_t code) {
  return code <= last_code_point && code >> 11 != 0xd800 >> 11;
}

static unsigned utf8_length(char32_t code) {
  return code < 0x80 ? 1 : code < 0x800 ? 2 : code < first_supplementary ? 3 : 4;
}

static void append_utf8(std::string& text, char32_t code) {
  if (!is_valid(code))
    fail({"the text is not valid Unicode"});
  const unsigned rest = utf8_length(code) - 1;
  text += static_cast<char>((rest ? 0xff80 >> rest : 0) | (code >> (6 * rest)));
  for (unsigned index = rest; index-- > 0;)
    text += static_cast<char>(0x80 | ((code >> (6 * index)) & 0x3f));
}

static char32_t take_utf8(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const unsigned ones = std::countl_one(lead), length = std::max(ones, 1U);
  char32_t code = lead & (0xff >> (ones + 1));
  bool is_whole = ones != 1 && length <= text.size();
  for (unsigned index = 1; is_whole && index < length; ++index) {
    is_whole = (text[index] & 0xc0) == 0x80;
    code = (code << 6) | (text[index] & 0x3f);
  }
  if (!is_whole || !is_valid(code) || utf8_length(code) != length)
    fail({"the string is not valid UTF-8"});
  text.remove_prefix(length);
  return code;
}

void push_text(lua_State* state, Context& context, Text bytes, unsigned character_size) {
  if (character_size == 1)
    return push_string(state, bytes);
  const auto unit_at = [&](std::size_t offset) {
    char32_t unit = 0;
    if (offset < bytes.size())
      std::memcpy(&unit, bytes.data() + offset, character_size);
    return unit;
  };
  context.scratch.clear();
  for (std::size_t offset = 0; offset < bytes.size(); offset += character_size) {
    char32_t code = unit_at(offset);
    const char32_t high = code - first_high_surrogate;
    const char32_t low = unit_at(offset + character_size) - first_low_surrogate;
    if (character_size == 2 && high < 0x400 && low < 0x400) {
      code = first_supplementary + (high << 10) + low;
      offset += character_size;
    }
    append_utf8(context.scratch, code);
  }
  push_string(state, context.scratch);
}

/// The bytes of `text` in UTF-16 or UTF-32. Being on the heap, they are aligned.
static std::vector<char> widen(std::string_view text, unsigned character_size) {
  std::vector<char> bytes;
  const auto append = [&](char32_t unit) {
    const auto* first = reinterpret_cast<const char*>(&unit);
    bytes.insert(bytes.end(), first, first + character_size);
  };
  while (!text.empty()) {
    const char32_t code = take_utf8(text);
    if (character_size == 2 && code >= first_supplementary) {
      append(first_high_surrogate + ((code - first_supplementary) >> 10));
      append(first_low_surrogate + (code & 0x3ff));
    } else {
      append(code);
    }
  }
  return bytes;
}

Value make_text(const TypeInfo& type, std::string_view text) {
  const bool is_wide = type.character_size != 1;
  if (type.is_borrowed && (is_wide || (type.kind == Kind::Pointer && !type.has_const_elements)))
    fail({"a ", type.type, " cannot refer to a Lua string"});
  const std::vector<char> wide = is_wide ? widen(text, type.character_size) : std::vector<char>();
  const Text bytes = is_wide && !text.empty() ? Text(wide.data(), wide.size()) : Text(text);

  Value value = check(type.type.create());
  if (type.kind == Kind::String) {
    check(set_string_bytes(value, bytes));
    return value;
  }
  if (text.find('\0') != std::string_view::npos)
    fail({"a ", type.type, " cannot hold a zero byte"});
  if (type.kind == Kind::Pointer)
    *static_cast<const char**>(value.ref().address()) = text.data();
  else if (bytes.size() < type.size)
    std::memcpy(value.ref().address(), bytes.data(), bytes.size());
  else
    fail({"the string is too long for a ", type.type});
  return value;
}

} // namespace inlay::lua
