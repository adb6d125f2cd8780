#include "reflect/registry/builtin.h"

#include "reflect/link/binding.h"

namespace inlay::detail {
namespace {

template <class T> constexpr Binding binding_for() {
  Binding binding;
  binding.is_reflected = true;
  binding.kind = Kind::Void;
  if constexpr (!std::is_void_v<T>) {
    binding.size = binding.data_size = sizeof(T);
    binding.alignment = alignof(T);
    binding.flags.set(abi::TypeFlag::Plain);
    binding.methods.fill(abi::Method::Bytes);
    binding.methods[static_cast<unsigned>(abi::Operation::Equal)] = abi::Method::Parts;
    binding.methods[static_cast<unsigned>(abi::Operation::Hash)] = abi::Method::Parts;
    if constexpr (std::is_pointer_v<T>) {
      binding.kind = Kind::Pointer;
      binding.storage = abi::Storage::Inline;
    } else if constexpr (std::is_null_pointer_v<T>) {
      binding.kind = Kind::Null;
    } else {
      binding.kind = std::is_same_v<T, bool>       ? Kind::Bool
                     : std::is_floating_point_v<T> ? Kind::Float
                                                   : Kind::Integer;
      binding.flags.set(abi::TypeFlag::Signed, T(-1) < T(0));
    }
  }
  return binding;
}

#define INLAY_BINDING(enumerator, name, type) binding_for<type>(),
[[clang::no_destroy]] constinit Binding bindings[] = {INLAY_BUILTIN_TYPES(INLAY_BINDING)};
#undef INLAY_BINDING

constinit Identity nameless;

#define INLAY_TYPE(enumerator, name, type)                                                         \
  Internals::make<Type>(Text(name), &bindings[builtin_index<type>], &nameless),
constinit const Type types[] = {INLAY_BUILTIN_TYPES(INLAY_TYPE)};
#undef INLAY_TYPE

} // namespace

#define INLAY_ADDRESS(enumerator, name, type) &types[builtin_index<type>],
constinit const Type* const builtin_types[] = {INLAY_BUILTIN_TYPES(INLAY_ADDRESS)};
#undef INLAY_ADDRESS

const Type* find_builtin(std::string_view name) {
  for (const Type& type : types)
    if (type.name() == name)
      return &type;
  return nullptr;
}

bool is_character(const Type& type) {
  return &type >= &types[builtin_index<char>] && &type <= &types[builtin_index<char32_t>];
}

} // namespace inlay::detail
