#include "reflect/value/temporary.h"

#include "reflect/link/lifetime.h"
#include "reflect/support/rollback.h"

namespace inlay {
namespace detail {

using enum abi::Operation;

Result<void> Temporary::reserve(const Type& type) {
  if (!lifetime_of(type).can(Destroy))
    return cannot(Destroy, type);
  type_ = &type;
  const bool fits = type.size() <= sizeof(buffer_) && type.alignment() <= 16;
  address_ = fits ? buffer_ : allocate(type.size(), type.alignment());
  return {};
}

void Temporary::release() {
  if (is_constructed_ && !has_flag(*type_, abi::TypeFlag::Plain))
    lifetime_of(*type_).run(Destroy, address_);
  if (address_ != buffer_)
    deallocate(address_, type_->alignment());
}

Result<void> Temporary::convert(const Type& type, const Place& from, Use use) {
  return fill(type, [&](void* storage) { return detail::convert(type, storage, from, use); });
}

Result<void> Temporary::construct(const Type& type) {
  return fill(type, [&](void* storage) { return construct_default(type, storage); });
}

Result<void> construct_default(const Type& type, void* storage) {
  const Lifetime& lifetime = lifetime_of(type);
  if (!lifetime.can(Construct))
    return cannot(Construct, type);
  lifetime.run(Construct, storage);
  return {};
}

/// A value on the heap has no other use for its buffer.
static void*& token_of(Value& value) { return *static_cast<void**>(Internals::buffer(value)); }

Result<void> emplace_value(void* storage, const Type& type,
                           FunctionRef<Result<void>(void*)> construct) {
  const Lifetime& lifetime = lifetime_of(type);
  if (!lifetime.can(Destroy))
    return cannot(Destroy, type);
  // An empty value needs no destructor if this fails.
  Value& value = *::new (storage) Value;
  const Binding& binding = lifetime.binding;
  const bool is_inline = binding.kind >= Kind::Null && binding.kind <= Kind::Enum;
  void* address = is_inline ? Internals::buffer(value) : allocate(binding.size, binding.alignment);
  Rollback rollback([&] {
    if (!is_inline)
      deallocate(address, binding.alignment);
  });
  Result<void> result = construct(address);
  if (!result)
    return result;
  rollback.dismiss();
  const Place place{.address = address, .type = &type};
  Internals::adopt(value, place, is_inline ? 0 : binding.alignment);
  if (!is_inline && registry.tracks_values.load(std::memory_order_relaxed) && extensions.track)
    token_of(value) = extensions.track(place);
  return result;
}

} // namespace detail

void Value::release() noexcept {
  using namespace detail;
  if (void* token = token_of(*this))
    extensions.untrack(token);
  // At exit, the module of its type may have gone first.
  if (const Lifetime& lifetime = lifetime_of(*place_.type); lifetime.can(Destroy))
    lifetime.run(Destroy, place_.address);
  deallocate(place_.address, allocation_);
}

} // namespace inlay
