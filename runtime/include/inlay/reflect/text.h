// The string parameter of the API.
#ifndef INLAY_REFLECT_TEXT_H
#define INLAY_REFLECT_TEXT_H

#include <string_view>
#include <type_traits>

/// On a function that returns a class of the standard library. Its symbol would not tell which
/// library that is, and the linker would mix up the program's copy with a static runtime's.
#ifdef _LIBCPP_VERSION
#define INLAY_STD_RESULT [[gnu::abi_tag("libcxx")]]
#else
#define INLAY_STD_RESULT
#endif

namespace inlay {

/// A `std::string_view` that is the same under every standard library. It converts both ways.
class Text {
public:
  constexpr Text() = default;
  constexpr Text(const char* data, std::size_t size) : data_(data), size_(size) {}
  /// A null pointer is the empty text.
  constexpr Text(const char* text) : Text(text ? text : "", text ? __builtin_strlen(text) : 0) {}
  template <class String>
    requires(std::is_class_v<String> && std::is_convertible_v<const String&, std::string_view>)
  constexpr Text(const String& text)
      : Text(std::string_view(text).data(), std::string_view(text).size()) {}

  constexpr const char* data() const { return data_; }
  constexpr std::size_t size() const { return size_; }
  constexpr operator std::string_view() const { return {data_, size_}; }

private:
  const char* data_ = "";
  std::size_t size_ = 0;
};

} // namespace inlay

#endif
