#include "reflect/value/property.h"

#include "reflect/call/invoke.h"
#include "reflect/link/dynamic_type.h"
#include "reflect/shape/shape.h"
#include "reflect/support/message.h"

namespace inlay {
namespace detail {

static bool is_wrapper(const Type& type) {
  return type.kind() == Kind::Pointer || type.kind() == Kind::Optional ||
         type.kind() == Kind::Variant;
}

Result<Place> follow(Place place) {
  if (!place.type)
    return fail({"there is no object"});
  while (is_wrapper(*place.type)) {
    const Shape& shape = shape_of(*place.type);
    if (shape.size(place) == 0)
      return fail(
          {"the ", *place.type, place.type->kind() == Kind::Pointer ? " is null" : " is empty"});
    place = shape.at(place, 0);
  }
  return place;
}

Result<Place> object_of(const Place& place, const Type& owner) {
  Place object = place;
  void* address = find_subobject(object, owner);
  if (!address) [[unlikely]] {
    const Result<Place> target = follow(place);
    if (!target)
      return target;
    object = *target;
    address = find_subobject(object, owner);
  }
  if (!address) [[unlikely]] {
    const Type& actual = *whole(object).type;
    return fail({"the object is a ", actual,
                 actual.is_a(owner) ? ", which has more than one " : ", not a ", owner});
  }
  return Place{.address = address,
               .type = &owner,
               .flags = static_cast<std::uint8_t>(object.flags & ~Place::Polymorphic)};
}

static Result<Place> locate_computed(const Property& property, const Place& object,
                                     Temporary& holder) {
  const Function& getter = *property.getter();
  if (getter.result_passing() == Passing::Value)
    return holder
        .fill(property.type(),
              [&](void* storage) {
                return invoke(getter, object, {}, {&property.type(), storage, Passing::Value});
              })
        .transform([&] { return holder.place(); });

  void* address = nullptr;
  const bool is_const = getter.result_passing() == Passing::ConstReference;
  return invoke(getter, object, {},
                {&property.type(), static_cast<void*>(&address), Passing::ConstReference})
      .transform([&] {
        return place_of(address, property.type(),
                        (is_const ? Place::Const : 0) | (object.flags & Place::Transient));
      });
}

static Result<Place> locate_static(const Property& property) {
  const abi::Accessors* accessors = state_of(property).field->accessors.get();
  void* address = accessors && accessors->address
                      ? accessors->address.get()(nullptr, nullptr, nullptr)
                      : nullptr;
  if (!address)
    return fail({"it has no definition"});
  return place_of(address, property.type(), property.is_const() ? Place::Const : 0);
}

Result<Place> locate(const Property& property, const Place& object, Temporary& holder) {
  const PropertyState& state = state_of(property);
  if (state.is_unloaded) [[unlikely]]
    return fail({"its module is no longer loaded"});
  if (state.getter)
    return locate_computed(property, object, holder);
  if (property.is_static())
    return locate_static(property);

  const Result<Place> owner = object_of(object, *state.owner);
  if (!owner)
    return owner;
  const Type& type = property.type();
  char* address = static_cast<char*>(owner->address) + state.offset;
  if (property.is_reference()) {
    std::memcpy(static_cast<void*>(&address), address, sizeof(void*));
    return place_of(address, type, property.is_const() ? Place::Const : 0);
  }
  if (property.is_in_union() && !has_flag(type, abi::TypeFlag::Plain))
    return fail({"a union does not say whether its ", type, " is alive"});

  Place place = inside(*owner, address, type, property.is_const());
  if (property.is_mutable())
    place.flags &= ~Place::Const;
  place.flags &= ~Place::Unaligned;
  if (state.bit_width || (key_of(address) & (type.alignment() - 1)) != 0)
    place.flags |= Place::Unaligned;
  place.bit_offset = state.bit_offset;
  place.bit_width = state.bit_width;
  return place;
}

Result<void> read_property(const Property& property, const Place& object, const Destination& out) {
  // Straight into the destination, so that a getter can return what cannot be moved.
  if (const Function* getter = property.getter();
      getter && getter->result_passing() == Passing::Value)
    return invoke(*getter, object, {}, out);
  Temporary unused;
  Result<Place> place = locate(property, object, unused);
  if (!place)
    return place.error();
  if (property.setter())
    place->flags |= Place::Const;
  return deliver(*place, out);
}

Result<void> write_property(const Property& property, const Place& object, const Place& value) {
  if (const Function* setter = property.setter()) {
    const Ref arguments[] = {Ref(value)};
    return invoke(*setter, object, arguments, discard());
  }
  if (property.getter())
    return fail(
        {property.is_const() ? "it is const" : "it is read-only: its getter has no setter"});
  Temporary unused;
  return locate(property, object, unused).and_then([&](const Place& place) {
    return assign(place, value);
  });
}

[[gnu::cold]] static Error explain(const char* verb, const Property& property, const Error& cause) {
  if (!property.owner())
    return fail({"cannot ", verb, " ", property, ": ", cause});
  return fail({"cannot ", verb, " ", property, " of ", *property.owner(), ": ", cause});
}

} // namespace detail

using namespace detail;

Result<void> Property::read(const Ref& object, Destination out) const {
  catch_up();
  Result<void> result = read_property(*this, object.place(), out);
  return result ? std::move(result) : explain("get", *this, result.error());
}

Result<void> Property::write(const Ref& object, const Argument& value) const {
  catch_up();
  Result<void> result = write_property(*this, object.place(), value.place());
  return result ? std::move(result) : explain("set", *this, result.error());
}

Result<Ref> Property::ref(const Argument& object) const {
  catch_up();
  if (getter() && getter()->result_passing() == Passing::Value)
    return explain("refer to", *this, Error("its getter returns a value"));
  Temporary unused;
  const Result<Place> place = locate(*this, object.place(), unused);
  if (!place)
    return explain("refer to", *this, place.error());
  return setter() ? Ref(*place).as_const() : Ref(*place);
}

} // namespace inlay
