// Why an operation failed.
#ifndef INLAY_REFLECT_ERROR_H
#define INLAY_REFLECT_ERROR_H

#include <inlay/reflect/forward.h>
#include <inlay/reflect/text.h>

#include <string>

namespace inlay {

class Error {
public:
  INLAY_API explicit Error(Text message);
  Error(const Error& other) : Error(other.text_ ? Error(other.what()) : Error()) {}
  Error(Error&& other) noexcept : text_(other.text_) { other.text_ = nullptr; }
  Error& operator=(Error other) noexcept {
    std::swap(text_, other.text_);
    return *this;
  }
  [[gnu::always_inline]] ~Error() { delete[] text_; }

  /// Names the type, the member and the cause.
  INLAY_STD_RESULT std::string message() const { return what(); }
  const char* what() const { return text_ ? text_ : ""; }

  /// Prints the message and aborts.
  [[noreturn]] INLAY_API void abort() const;

private:
  template <class T> friend class Result;
  /// No error, which only a `Result` can hold.
  Error() = default;

  char* text_ = nullptr;
};

} // namespace inlay

#endif
