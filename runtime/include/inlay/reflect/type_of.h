// From a C++ type to its reflection.
#ifndef INLAY_REFLECT_TYPE_OF_H
#define INLAY_REFLECT_TYPE_OF_H

#include <inlay/reflect/class.h>

namespace inlay {
namespace detail {

/// Aborts, unless a module that is still in the queue reflects `type`.
[[gnu::cold]] INLAY_API void require_reflected(const Type& type);

template <class T>
using HandleFor =
    std::conditional_t<std::is_enum_v<T>, Enum,
                       std::conditional_t<std::is_class_v<T> || std::is_union_v<T>, Class, Type>>;

} // namespace detail

/// The `Class`, `Enum` or `Type` of `T`. If `T` is opaque, this aborts with a message that names
/// it; `Type::is<T>()` works for those too.
template <class T> const detail::HandleFor<std::remove_cvref_t<T>>& type_of() {
  const Type& type = detail::type_for<std::remove_cvref_t<T>>();
  if (!type.is_reflected()) [[unlikely]]
    detail::require_reflected(type);
  return static_cast<const detail::HandleFor<std::remove_cvref_t<T>>&>(type);
}

} // namespace inlay

#endif
