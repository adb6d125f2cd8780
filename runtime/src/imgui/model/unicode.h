// Between the characters of a string, whatever their width, and the UTF-8 that ImGui takes.
#ifndef INLAY_SRC_IMGUI_MODEL_UNICODE_H
#define INLAY_SRC_IMGUI_MODEL_UNICODE_H

#include <string>
#include <string_view>

namespace inlay::imgui {

struct Utf8 {
  std::string text; ///< With `?` for each NUL, and for what was not Unicode.
  bool is_exact = true;
  char32_t largest = 0;
};

/// `bytes` are characters of `width` bytes each.
Utf8 to_utf8(std::string_view bytes, std::size_t width);
std::string from_utf8(std::string_view text, std::size_t width);

} // namespace inlay::imgui

#endif
