// Most types are linked once, so their handles are made in one block and are not indexed.
#include "reflect/link/property_handles.h"

#include "reflect/link/metadata.h"

#include <algorithm>

namespace inlay::detail {

/// Its handles follow it in memory.
struct PropertyBlock {
  const PropertyBlock* earlier;
  std::size_t count;

  Property* first() const {
    return reinterpret_cast<Property*>(const_cast<PropertyBlock*>(this) + 1);
  }
};

static bool is_hidden(const abi::Field& field) { return field.flags.has(abi::FieldFlag::Hidden); }
static bool is_hidden(const Property& handle) {
  return state_of(handle).flags.has(abi::FieldFlag::Hidden);
}

/// Fills in the `handles` that earlier tables of `type` had.
[[gnu::noinline]] static void find_earlier(const Type& type, std::span<const Property*> handles) {
  const abi::Array<abi::Field>& fields = table_of(type).fields;
  const Identity& identity = Internals::identity(type);
  if (identity.subject == abi::Subject::Variable)
    return void(handles[0] = identity.properties->first());

  // A getter may take the name of a private member.
  std::vector<const Property*> earlier;
  HashIndex<const Property> by_name, taken;
  for (const PropertyBlock* block = identity.properties; block; block = block->earlier)
    for (const Property& handle : std::span(block->first(), block->count))
      by_name.put(name_key(handle.name()) + is_hidden(handle), earlier.emplace_back(&handle));
  for (std::uint32_t index = 0; index < fields.count; ++index) {
    const Property* found =
        by_name.find(name_key(fields[index].declaration.name.c_str()) + is_hidden(fields[index]));
    if (found && !taken.find(key_of(found)))
      taken.put(key_of(found), handles[index] = found);
  }

  // A renaming holds both ways, since a reload can be undone.
  for (const Property* handle : earlier) {
    if (taken.find(key_of(handle)) || state_of(*handle).is_unloaded)
      continue;
    for (std::uint32_t index = 0; index < fields.count; ++index) {
      const abi::Declaration& record = fields[index].declaration;
      if (handles[index] ||
          !(was_named(record, handle->name()) || was_named(*handle, record.name.c_str())))
        continue;
      Internals::name(*handle) = registry.keep(record.name.c_str());
      handles[index] = handle;
      break;
    }
  }
}

Property* find_property_handles(const Type& type, const Property** handles) {
  const abi::Array<abi::Field>& fields = table_of(type).fields;
  Identity& identity = Internals::identity(type);
  std::size_t missing = fields.count;
  if (identity.properties) {
    find_earlier(type, {handles, fields.count});
    missing = std::count(handles, handles + fields.count, nullptr);
  }
  if (missing == 0)
    return nullptr;

  identity.properties =
      ::new (registry.arena.allocate(sizeof(PropertyBlock) + (missing * sizeof(Property))))
          PropertyBlock{identity.properties, missing};
  return identity.properties->first();
}

} // namespace inlay::detail
