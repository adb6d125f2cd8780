// The dynamic type of an object, with or without RTTI.
#ifndef INLAY_REFLECT_CAST_H
#define INLAY_REFLECT_CAST_H

#include <inlay/reflect/class.h>

namespace inlay {

/// The most derived reflected class of `object`. Aborts if it has none.
INLAY_API const Class& class_of(const Ref& object);

namespace detail {

/// As `Ref::as`, but a cast that has been done before does not even ask for the type of `object`.
template <class T, class U> [[gnu::always_inline]] inline T* cast_dynamically(U& object) {
  if constexpr (std::is_polymorphic_v<U> && !std::is_volatile_v<U>)
    if (std::int16_t offset = 0;
        VtableCache::find(__builtin_addressof(object), type_for<std::remove_cv_t<T>>().cast_key(),
                          offset)) [[likely]]
      return static_cast<T*>(VtableCache::subobject(__builtin_addressof(object), offset));
  return Ref(object).as<T>();
}

} // namespace detail

/// `pointer` as a `T*`: up, down or across, through any base. Null if its object is no `T`. Like
/// `dynamic_cast`, it can only go down or across from a polymorphic class.
template <class T, class U> auto* cast(U* pointer) {
  using Target = std::conditional_t<std::is_const_v<U>, const T, T>;
  if constexpr (std::is_convertible_v<U*, Target*>)
    return static_cast<Target*>(pointer);
  else
    return pointer ? detail::cast_dynamically<Target>(*pointer) : nullptr;
}

} // namespace inlay

#endif
