// The dynamic type of an object, with or without RTTI.
#ifndef INLAY_REFLECT_CAST_H
#define INLAY_REFLECT_CAST_H

#include <inlay/reflect/class.h>

namespace inlay {

/// The most derived reflected class of `object`. Aborts if it has none.
INLAY_API const Class& class_of(const Ref& object);

/// `pointer` as a `T*`: up, down or across, through any base. Null if its object is no `T`. Like
/// `dynamic_cast`, it can only go down or across from a polymorphic class.
template <class T, class U> auto* cast(U* pointer) {
  using Target = std::conditional_t<std::is_const_v<U>, const T, T>;
  if constexpr (std::is_convertible_v<U*, Target*>)
    return static_cast<Target*>(pointer);
  else
    return pointer ? Ref(*pointer).as<Target>() : nullptr;
}

} // namespace inlay

#endif
