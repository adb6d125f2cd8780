#include "reflect/shape/string.h"

#include "reflect/link/contents.h"
#include "reflect/registry/builtin.h"
#include "reflect/shape/shape.h"
#include "reflect/support/message.h"

#include <functional>

namespace inlay::detail {

using enum abi::Operation;

// `Storage::GnuString` promises this layout.
static_assert(sizeof(std::string) == 32 && _GLIBCXX_USE_CXX11_ABI, "libinlay needs libstdc++");

static bool is_gnu_string(const Type& type) {
  return binding_of(type).storage == abi::Storage::GnuString;
}

const Type* character_of(const Type& type) {
  // A `std::array` of characters is a row of values, with no end mark.
  const bool is_bare = binding_of(type).storage == abi::Storage::Inline &&
                       (type.kind() == Kind::Pointer || type.name().ends_with(']'));
  if (type.kind() == Kind::String || (is_bare && is_character(element_of(type))))
    return &element_of(type);
  return nullptr;
}

/// The number of characters before the first NUL, or `limit`.
static std::size_t length_of(const void* data, std::size_t width, std::size_t limit) {
  const auto* bytes = static_cast<const char*>(data);
  if (width == 1)
    return strnlen(bytes, limit);
  constexpr char zero[4] = {};
  std::size_t length = 0;
  while (length < limit && std::memcmp(bytes + (length * width), zero, width) != 0)
    ++length;
  return length;
}

Result<Characters> characters_of(const Place& text) {
  const Type& type = *text.type;
  if (is_gnu_string(type)) {
    const auto& string = *static_cast<const std::string*>(text.address);
    return Characters{string.data(), string.size()};
  }
  const void* data = text.address;
  if (type.kind() == Kind::String) {
    call_thunk(text, Data, {}, static_cast<void*>(&data));
    return Characters{data, size_by_thunk(text)};
  }
  std::size_t limit = table_of(type).extent;
  if (type.kind() == Kind::Pointer) {
    data = *static_cast<const void* const*>(text.address);
    limit = PTRDIFF_MAX;
  }
  if (!data)
    return fail({"the ", type, " is null"});
  return Characters{data, length_of(data, element_of(type).size(), limit)};
}

Result<void> check_borrow(const Place& source, Use use) {
  const Binding& binding = binding_of(*source.type);
  const bool owns_nothing =
      binding.has(abi::TypeFlag::View) ||
      (binding.kind == Kind::Pointer && source.type->ownership() == Ownership::None);
  if (owns_nothing || use == Use::Argument)
    return {};
  // An array does not move, as a literal shows, and neither does the target of a smart pointer.
  const bool is_stable = use == Use::Read || binding.kind != Kind::String;
  if (is_stable && !source.has(Place::Transient))
    return {};
  return fail({"the result would be left pointing into a ", *source.type});
}

Result<void> make_string(const Type& type, void* storage, const void* data, std::size_t size) {
  if (is_gnu_string(type))
    return ::new (storage) std::string(static_cast<const char*>(data), size), Result<void>();
  if (!has_thunk(type, FromData))
    return unsupported();
  call_thunk({.type = &type}, FromData, {static_cast<const void*>(&data), &size}, storage);
  return {};
}

namespace {

Result<void> from_text(const Type& to, void* storage, const Place& from, Use use) {
  if (has_flag(to, abi::TypeFlag::View))
    if (Result<void> allowed = check_borrow(from, use); !allowed)
      return allowed;
  return characters_of(from).and_then(
      [&](const Characters& text) { return make_string(to, storage, text.data, text.size); });
}

class StringShape final : public Shape {
public:
  std::size_t run(const Lifetime& /*lifetime*/, abi::Operation operation, void* object,
                  void* source) const override {
    auto* self = static_cast<std::string*>(object);
    auto* other = static_cast<std::string*>(source);
    switch (operation) {
    case Construct:
      return std::construct_at(self), 0;
    case Copy:
      return std::construct_at(self, *other), 0;
    case Move:
      return std::construct_at(self, std::move(*other)), 0;
    case CopyAssign:
      return *self = *other, 0;
    case MoveAssign:
      return *self = std::move(*other), 0;
    case Destroy:
      return std::destroy_at(self), 0;
    case Equal:
      return *self == *other;
    default:
      return std::hash<std::string>()(*self);
    }
  }

  Conversion conversion(const Type& to, const Type& from) const override {
    if (character_of(from) != &element_of(to))
      return {};
    // A view costs nothing to make, so it is the better match for a literal.
    return {has_flag(to, abi::TypeFlag::View) ? Cost::Standard : Cost::Checked, from_text};
  }
};

constexpr StringShape strings;

} // namespace

const Shape& string_shape = strings;

} // namespace inlay::detail
