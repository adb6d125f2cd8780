#include "values.h"

namespace inlay::imgui {

// This library is not compiled with the plugin, and so has no `type_of<Object>`.
static constexpr std::string_view object_class = "inlay::Object";

Object* object_in(const Ref& value) {
  if (value.type().kind() != Kind::Record || !has(value.type(), abi::TypeFlag::Managed))
    return nullptr;
  for (const Subobject& base : subobjects_of(value.type()))
    if (base.type->name() == object_class)
      return reinterpret_cast<Object*>(static_cast<char*>(value.address()) + base.offset);
  return nullptr;
}

Ref ref_to(Object& object) { return {&object, *find_class(object_class)}; }

bool points_to_objects(const Type& type) {
  const Class* target = type.kind() == Kind::Pointer ? type.elements()[0].as_class() : nullptr;
  if (!target || has(type, abi::TypeFlag::Standard) || type.ownership() == Ownership::Unique)
    return false;
  return has(*target, abi::TypeFlag::Managed) || says(*target, "Interface");
}

bool is_text(const Type& type) {
  if (type.kind() == Kind::String)
    return true;
  const bool is_array = type.kind() == Kind::Sequence && type.name().ends_with(']');
  return type.is<const char*>() || (is_array && type.elements()[0].is<char>());
}

bool is_wrapper(const Type& type) {
  const Kind kind = type.kind();
  return (kind == Kind::Pointer || kind == Kind::Optional || kind == Kind::Variant) &&
         !is_text(type);
}

bool owns_content(const Type& wrapper) {
  if (wrapper.kind() != Kind::Pointer)
    return true;
  const Ownership ownership = wrapper.ownership();
  return (ownership == Ownership::Unique || ownership == Ownership::Shared) &&
         !points_to_objects(wrapper);
}

bool is_collection(const Type& type) {
  return (type.kind() == Kind::Sequence || type.kind() == Kind::Tuple || has_keys(type)) &&
         !is_text(type);
}

const Class* class_in(const Ref& subclass) {
  return static_cast<const Subclass<Object>*>(subclass.address())->get();
}

std::uint64_t bits_of(const Ref& enumeration) {
  return enumeration.type().is_signed()
             ? static_cast<std::uint64_t>(enumeration.get<std::int64_t>().value_or(0))
             : enumeration.get<std::uint64_t>().value_or(0);
}

const Result<Ref>& Reading::read(const Property& property, const Ref& object) {
  value = guarded([&]() -> Result<Ref> {
    if (!property.getter() || property.getter()->result_passing() != Passing::Value)
      return property.ref(object);
    return property.get<Value>(object).transform([&](Value copy) {
      copy_ = std::move(copy);
      return copy_.ref().as_const();
    });
  });
  return value;
}

} // namespace inlay::imgui
