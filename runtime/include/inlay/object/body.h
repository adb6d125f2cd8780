// INLAY_BODY(), for those who like `Super`. No class needs it.
#ifndef INLAY_OBJECT_BODY_H
#define INLAY_OBJECT_BODY_H

#include <inlay/reflect/type_of.h>

#if __has_attribute(inlay_body)

/// Inside a class, declares `ThisClass`, `Super` (its `Object` base, or else its first) and
/// `static_class()`. They are public, and the access of what follows is unchanged.
#define INLAY_BODY()                                                                               \
  [[maybe_unused]] static const ::inlay::Class& static_class() {                                   \
    return ::inlay::type_of<ThisClass>();                                                          \
  }                                                                                                \
  using Super [[maybe_unused]] __attribute__((inlay_body)) = void;                                 \
  using ThisClass __attribute__((inlay_body)) = void;

#else

// Editors and other compilers get as near as C++ allows: `Super` is the one base that has an
// `INLAY_BODY()`, or else `Object`, and what follows is public.
namespace inlay {

class Object;

namespace detail {

#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
/// Naming `SelfWriter<Tag, T*>` defines a function from which `Self<Tag>` reads `T` back.
template <class Tag> struct SelfReader {
  friend auto self_of(SelfReader);
};
#pragma GCC diagnostic pop
template <class Tag, class Pointer> struct SelfWriter {
  friend auto self_of(SelfReader<Tag> /*tag*/) { return Pointer(); }
};
template <class Tag> using Self = std::remove_pointer_t<decltype(self_of(SelfReader<Tag>()))>;

/// Each `INLAY_BODY()` declares `inlay_body`, after it has used the one that it inherits.
template <class T> auto inherited_body(int) -> decltype(T::inlay_body());
template <class T> Object* inherited_body(long);

} // namespace detail
} // namespace inlay

#define INLAY_BODY()                                                                               \
public:                                                                                            \
  struct InlayTag;                                                                                 \
  auto inlay_self() -> decltype(::inlay::detail::SelfWriter<InlayTag, decltype(this)>(), void()) { \
  }                                                                                                \
  using ThisClass = ::inlay::detail::Self<InlayTag>;                                               \
  using Super [[maybe_unused]] =                                                                   \
      std::remove_pointer_t<decltype(::inlay::detail::inherited_body<ThisClass>(0))>;              \
  [[maybe_unused]] static ThisClass* inlay_body() { return nullptr; }                              \
  [[maybe_unused]] static const ::inlay::Class& static_class() {                                   \
    return ::inlay::type_of<ThisClass>();                                                          \
  }

#endif

#endif
