// How a template of the API tells the runtime where its result goes.
#ifndef INLAY_REFLECT_DESTINATION_H
#define INLAY_REFLECT_DESTINATION_H

#include <inlay/abi/vocabulary.h>
#include <inlay/reflect/result.h>
#include <inlay/reflect/type_slot.h>

namespace inlay::detail {

struct Destination {
  /// What to convert to. `void` drops the result, and null keeps its type, in a `Value`.
  const Type* type;
  /// Where to construct that, or for a reference its address.
  void* storage;
  abi::Passing passing;
};

/// The `Result<T>` of `deliver(Destination)`. The runtime constructs the value, since the standard
/// traits cannot tell whether a copy would compile here.
template <class T, class F> Result<T> receive(F deliver) {
  using Object = std::remove_reference_t<T>;
  static_assert(!std::is_rvalue_reference_v<T>, "ask for a value or an lvalue reference");
  constexpr abi::Passing passing = !std::is_reference_v<T>   ? abi::Passing::Value
                                   : std::is_const_v<Object> ? abi::Passing::ConstReference
                                                             : abi::Passing::Reference;
  if constexpr (std::is_void_v<T>)
    return deliver(Destination{&type_for<void>(), nullptr, passing});
  else
    return Result<T>(Fill(), [&](void* storage) {
      if constexpr (std::is_same_v<T, Value>)
        return deliver(Destination{nullptr, storage, passing});
      else
        return deliver(Destination{&type_for<std::remove_cv_t<Object>>(), storage, passing});
    });
}

} // namespace inlay::detail

#endif
