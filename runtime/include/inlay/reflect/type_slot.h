// From a C++ type to its `Type`, whether that is reflected or opaque.
#ifndef INLAY_REFLECT_TYPE_SLOT_H
#define INLAY_REFLECT_TYPE_SLOT_H

#include <inlay/abi/module.h>
#include <inlay/reflect/forward.h>

namespace inlay::detail {

template <class T> inline constexpr int builtin_index = -1;
#define INLAY_INDEX(enumerator, name, type)                                                        \
  template <> inline constexpr int builtin_index<type> = static_cast<int>(abi::Builtin::enumerator);
INLAY_BUILTIN_TYPES(INLAY_INDEX)
#undef INLAY_INDEX

INLAY_API extern const Type* const builtin_types[abi::builtin_count];

/// The plugin knows this name, and fills in each instantiation.
template <class T> INLAY_PER_MODULE inline abi::Slot type_slot{};

[[gnu::cold]] INLAY_API const Type& resolve_slot(abi::Slot& slot);
/// Aborts. It is not `noreturn`, or editors would call the code after it unreachable.
[[gnu::cold]] INLAY_API const Type& compiled_without_plugin(const char* function);

template <class T> [[gnu::always_inline]] inline const Type& type_for() {
  if constexpr (builtin_index<T> >= 0) {
    return *builtin_types[builtin_index<T>];
  } else {
#if __has_attribute(inlay_plugin)
    const void* cached = acquire(type_slot<T>.cache);
    return cached ? *static_cast<const Type*>(cached) : resolve_slot(type_slot<T>);
#else
    return compiled_without_plugin(__PRETTY_FUNCTION__);
#endif
  }
}

} // namespace inlay::detail

#endif
