#include "reflect/link/properties.h"

#include "reflect/link/definition.h"
#include "reflect/link/functions.h"
#include "reflect/link/handles.h"
#include "reflect/link/hierarchy.h"
#include "reflect/link/metadata.h"
#include "reflect/registry/construct.h"
#include "reflect/support/snapshot.h"
#include "reflect/support/spelling.h"

namespace inlay {
namespace detail {

/// Stands in the index for a name that several bases have. No look-up matches its name.
static constinit const Property ambiguous = Internals::make<Property>(Text("\0", 1));

PropertyState stored_property(const Class& owner, const Type& type, std::size_t offset) {
  const bool is_observed =
      has_flag(owner, abi::TypeFlag::Managed) || Internals::identity(owner).is_observed;
  return {.plain_get = &type,
          .plain_set = is_observed ? nullptr : &type,
          .quiet_set = &type,
          .offset = offset,
          .owner = &owner,
          .type = &type};
}

static PropertyState read_state(const Type& owner, const Property& handle,
                                const abi::Field& field) {
  using enum abi::FieldFlag;
  const Type& type = resolve(field.type);
  PropertyState state = stored_property(static_cast<const Class&>(owner), type, field.offset);
  if (Internals::identity(owner).subject != abi::Subject::Type)
    state.owner = nullptr;
  state.field = &field;
  state.flags = field.flags;
  state.access = field.access;
  state.bit_offset = field.bit_offset;
  state.bit_width = field.bit_width;
  if (const abi::Accessors* accessors = field.accessors.get()) {
    if (accessors->getter)
      state.getter = &link_function(owner, &handle, *accessors->getter.get());
    if (accessors->setter)
      state.setter = &link_function(owner, &handle, *accessors->setter.get());
  }

  const bool is_aligned = (field.offset | owner.alignment()) % type.alignment() == 0;
  if (field.flags.has(Static) || field.flags.has(Computed) || field.flags.has(Reference) ||
      field.bit_width || !is_aligned ||
      (field.flags.has(InUnion) && !has_flag(type, abi::TypeFlag::Plain)))
    state.plain_get = nullptr;
  if (!state.plain_get || field.flags.has(Const) || state.setter)
    state.plain_set = state.quiet_set = nullptr;
  return state;
}

Properties::Properties(const Type& type) {
  const abi::Table& table = table_of(type);
  const bool is_variable = Internals::identity(type).subject == abi::Subject::Variable;
  own.reserve(table.fields.count);
  stored.reserve(table.fields.count);
  own_hashes.reserve(table.fields.count);
  for (const abi::Field& field : table.fields) {
    const std::string_view name = is_variable ? type.name() : field.declaration.name.c_str();
    const std::uint64_t hash = name_key(name);
    // A getter may take the name of a private member.
    const bool is_hidden = field.flags.has(abi::FieldFlag::Hidden);
    const auto& property = handle_for<Property>(&type, hash + is_hidden, name);
    attach(property, &field.declaration, read_state(type, property, field));
    (is_hidden ? hidden : own).push_back(&property);
    if (property.is_stored())
      stored.push_back(&property);
    if (!is_hidden)
      own_hashes.push_back(hash);
  }

  if (const Definition* definition = binding_of(type).definition) {
    stored = own = definition->properties;
    for (const Property* property : own)
      own_hashes.push_back(name_key(property->name()));
  }

  const std::vector<const Type*>& lineage = part<Hierarchy>(type).lineage;
  const auto part_of = [&](const Type* ancestor) -> const Properties& {
    return ancestor == &type ? *this : part<Properties>(*ancestor);
  };
  std::size_t count = 0;
  for (const Type* ancestor : lineage)
    count += part_of(ancestor).own.size();
  all.reserve(count);
  index.reserve(count);
  for (const Type* ancestor : lineage) {
    const Properties& source = part_of(ancestor);
    for (std::size_t at = 0; at < source.own.size(); ++at)
      add_to_index(*source.own[at], source.own_hashes[at]);
  }
}

void Properties::add_to_index(const Property& property, std::uint64_t hash) {
  // Bases come first, so this one wins if it hides all those before it that have its name.
  const auto is_rival = [&](const Property* earlier) {
    return earlier->name() == property.name() && !property.owner()->is_a(*earlier->owner());
  };
  const bool is_ambiguous = index.find(hash) && std::ranges::any_of(all, is_rival);
  index.put(hash, is_ambiguous ? &ambiguous : &property);
  all.push_back(&property);
}

/// If the table that `type` now has calls `property` by another name, its handle takes that name.
/// That holds both ways, since a reload can be undone.
static void follow_renaming(const Property& property, const Type& type) {
  const abi::Field* renamed = nullptr;
  for (const abi::Field& field : table_of(type).fields) {
    const std::string_view name = field.declaration.name.c_str();
    if (name == property.name())
      return;
    if (was_named(field.declaration, property.name()) || was_named(property, name))
      renamed = &field;
  }
  if (!renamed || renamed->flags.has(abi::FieldFlag::Hidden))
    return;
  const std::string_view name = renamed->declaration.name.c_str();
  void*& slot = handle_slot(&type, name_key(name) + sizeof(Property));
  if (const auto* other = static_cast<const Property*>(slot);
      other && !state_of(*other).is_unloaded)
    return;
  slot = std::exchange(handle_slot(&type, name_key(property.name()) + sizeof(Property)), nullptr);
  Internals::name(property) = registry.arena.copy(name);
}

void detach(const Property& property) {
  PropertyState state = state_of(property);
  for (const Function* accessor : {state.getter, state.setter})
    if (accessor)
      detach(*accessor);
  state.plain_get = state.plain_set = state.quiet_set = nullptr;
  state.field = nullptr;
  state.is_unloaded = true;
  attach(property, nullptr, state);
}

void Properties::follow_renamings(const Type& type) const {
  for (const Property* property : own)
    if (is_left_behind(*property, type))
      follow_renaming(*property, type);
}

void Properties::hand_over(const Type& type) const {
  part<Properties>(type);
  for (const auto* list : {&own, &hidden})
    for (const Property* property : *list)
      if (is_left_behind(*property, type))
        detach(*property);
}

const Type* find_scope(const Type& type, std::string_view scope) {
  const Type* found = nullptr;
  for (const Type* ancestor : part<Hierarchy>(type).lineage) {
    if (ancestor->name() == scope)
      return ancestor;
    if (is_suffix_of(scope, ancestor->name()))
      found = ancestor;
  }
  return found;
}

} // namespace detail

using namespace detail;

List<Property> Class::properties() const { return list_of(part<Properties>(*this).all); }
List<Property> Class::own_properties() const { return list_of(part<Properties>(*this).own); }
List<Property> Class::hidden_members() const { return list_of(part<Properties>(*this).hidden); }

[[gnu::noinline]] static const Property* find_qualified(const Class& type, std::string_view name) {
  const auto [scope, last] = split_scope(name);
  const Type* base = scope.empty() ? nullptr : find_scope(type, scope);
  return base ? part<Properties>(*base).find(last) : nullptr;
}

const Property* Class::find_property(Text name) const {
  const Property* found = part<Properties>(*this).find(name);
  return found ? found : find_qualified(*this, name);
}

} // namespace inlay
