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
  using ThisClass __attribute__((inlay_body)) = void;                                              \
  [[maybe_unused]] static void inlay_semicolon_may_follow() {}

#else

// Editors and other compilers get as near as C++ allows: `Super` is the one base that has an
// `INLAY_BODY()`, not counting the interfaces of an `Object`, or else `Object`. What follows is
// public.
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

/// Each `INLAY_BODY()` declares a conversion to one of these, after it has looked up the one that
/// it inherits. That is the one kind of member whose name can tell an object from its interfaces.
struct ObjectBody {};
struct OtherBody {};
ObjectBody body_of(const Object*);
OtherBody body_of(...);

template <class Body, class Base> Base* declarer_of(Body (Base::*)() const);
template <class T, class Body> auto inherited_body(int) -> decltype(declarer_of(&T::operator Body));
template <class T, class Body> Object* inherited_body(long);

} // namespace detail
} // namespace inlay

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method)
#define INLAY_BODY()                                                                               \
public:                                                                                            \
  struct InlayTag;                                                                                 \
  auto inlay_self() -> decltype(::inlay::detail::SelfWriter<InlayTag, decltype(this)>(), void()) { \
  }                                                                                                \
  using ThisClass = ::inlay::detail::Self<InlayTag>;                                               \
  using InlayBody = decltype(::inlay::detail::body_of(static_cast<ThisClass*>(nullptr)));          \
  using Super [[maybe_unused]] =                                                                   \
      std::remove_pointer_t<decltype(::inlay::detail::inherited_body<ThisClass, InlayBody>(0))>;   \
  [[maybe_unused]] explicit operator InlayBody() const { return {}; }                              \
  [[maybe_unused]] static const ::inlay::Class& static_class() {                                   \
    return ::inlay::type_of<ThisClass>();                                                          \
  }
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

#endif

#endif
