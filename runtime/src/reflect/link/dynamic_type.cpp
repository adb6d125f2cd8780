#include "reflect/link/dynamic_type.h"

#include "abi/hash.h"
#include "reflect/extensions.h"
#include "reflect/link/hierarchy.h"
#include "reflect/registry/construct.h"
#include "reflect/support/message.h"

#include <algorithm>
#include <typeinfo>

namespace inlay {
namespace detail {
namespace {

/// The two words that precede the address in an object's vtable pointer.
struct VtablePrefix {
  std::ptrdiff_t offset_to_top;
  std::uintptr_t identity;
};

using Keyed = std::pair<std::uint64_t, const Copy*>;

struct Vtables {
  /// What each vtable that has been met belongs to. Two builtins stand for the other answers.
  HashIndex<const Type> owners;
  /// The dynamic classes of all modules, sorted. Built when it is first needed.
  std::vector<Keyed> by_identity;
};
[[clang::no_destroy]] constinit Vtables vtables;

const Type* unknown() { return &type_for<void>(); }
const Type* forgotten() { return &type_for<std::nullptr_t>(); }

std::uint64_t identity_of(const abi::Table& table) {
  if (table.vtable_id)
    return table.vtable_id;
  return table.type_info ? key_of(table.type_info.get()) : key_of(&table) + 1;
}

const Type* find_by_identity(std::uint64_t identity, const void* vtable) {
  if (vtables.by_identity.empty()) {
    for_each_copy([](const Copy& copy) {
      if (copy.entry->flags.has(abi::EntryFlag::Dynamic))
        vtables.by_identity.emplace_back(identity_of(copy.table()), &copy);
    });
    std::ranges::sort(vtables.by_identity, {}, &Keyed::first);
  }
  // If modules disagree on the class, the one that holds the vtable is right.
  const Copy* found = nullptr;
  for (const auto& [key, copy] :
       std::ranges::equal_range(vtables.by_identity, identity, {}, &Keyed::first))
    if (!found || copy->module->image.contains(vtable))
      found = copy;
  return found ? &type_of_copy(*found) : nullptr;
}

/// What an object is whose vtable lies in a module that has been replaced: a shadow, or what its
/// class is `now`, if that has the same layout.
const Type* identify_replaced(const Module& module, std::span<const std::uint64_t> keys,
                              const Type* now) {
  for (const Copy& copy : module.copies) {
    if (!copy.entry->flags.has(abi::EntryFlag::Dynamic) ||
        !std::ranges::count(keys, identity_of(copy.table())))
      continue;
    if (const Type* shadow = registry.shadows
                                 ? registry.shadows->find(copy.entry->id, copy.entry->layout,
                                                          copy.is_local() ? &copy.table() : nullptr)
                                 : nullptr)
      return shadow;
    return now && Internals::identity(*now).layout == copy.entry->layout ? now : nullptr;
  }
  return now;
}

[[gnu::cold]] const Type* identify(const VtablePrefix* prefix, const Type& likely) {
  const Lock lock;
  std::uint64_t keys[] = {prefix->identity, prefix->identity};
  if (prefix->identity && prefix->identity % 2 == 0)
    keys[0] = abi::vtable_id(reinterpret_cast<const std::type_info*>(prefix->identity)->name());

  const Type* owner = nullptr;
  if (const abi::Table* table = binding_of(likely).table;
      table && std::ranges::count(keys, identity_of(*table)))
    owner = &likely;
  for (const std::uint64_t key : keys)
    owner = owner ? owner : find_by_identity(key, prefix);
  if (const Module* replaced = Registry::find_module(registry.retired, prefix))
    owner = identify_replaced(*replaced, keys, owner);
  owner = owner ? owner : unknown();
  vtables.owners.put(key_of(prefix), owner);
  return owner;
}

/// Among several subobjects of type `target` in `whole`, the one that contains `part`.
void* enclosing(const Place& whole, const Place& inner, const Type& target) {
  void* found = nullptr;
  for (const Ancestor& ancestor : part<Hierarchy>(*whole.type).ancestors) {
    void* candidate = ancestor.address_in(whole.address);
    if (ancestor.type != &target || upcast(candidate, target, *inner.type) != inner.address)
      continue;
    if (found)
      return nullptr;
    found = candidate;
  }
  return found;
}

} // namespace

void forget_vtables() {
  vtables.owners.fill(forgotten());
  vtables.by_identity.clear();
}

Place most_derived(const Place& place) {
  catch_up();
  const auto* prefix = *static_cast<const VtablePrefix* const*>(place.address) - 1;
  const Type* owner = vtables.owners.find(key_of(prefix));
  if (!owner || owner == forgotten()) [[unlikely]]
    owner = identify(prefix, *place.type);
  if (owner == unknown()) [[unlikely]]
    return place;
  const Place object{.address = static_cast<char*>(place.address) + prefix->offset_to_top,
                     .type = owner,
                     .flags = static_cast<std::uint8_t>(place.flags & ~Place::Polymorphic)};
  if (__atomic_load_n(&Internals::identity(*owner).is_extended, __ATOMIC_RELAXED)) [[unlikely]]
    return extensions.extend(object);
  return object;
}

Notice Notice::of(const Place& place, std::string_view path) {
  if (!place.has(Place::Polymorphic) && !has_flag(*place.type, abi::TypeFlag::Managed))
    return {};
  const Place object = whole(place);
  return has_flag(*object.type, abi::TypeFlag::Managed) ? Notice{object, path} : Notice();
}

void* find_subobject(const Place& place, const Type& target) {
  if (!place.type)
    return nullptr;
  // The static type comes first: it knows which of a repeated base is meant.
  if (void* base = upcast(place.address, *place.type, target))
    return base;
  if (!place.has(Place::Polymorphic))
    return nullptr;
  const Place object = most_derived(place);
  const Ancestor* ancestor = part<Hierarchy>(*object.type).find(target);
  if (!ancestor)
    return nullptr;
  return ancestor->is_repeated ? enclosing(object, place, target)
                               : ancestor->address_in(object.address);
}

} // namespace detail

const Class& class_of(const Ref& object) {
  using namespace detail;
  const Type& dynamic = object.type();
  if (has_flag(dynamic, abi::TypeFlag::Managed) && extensions.class_of)
    return extensions.class_of(whole(object.place()));
  if (const Class* reflected = dynamic.as_class()) [[likely]]
    return *reflected;

  // Those on the way to the static type are preferred, and then the most derived.
  const Class* best = nullptr;
  const auto is_on_the_way = [&](const Type& type) { return type.is_a(*object.place().type); };
  for (const Type* type : part<Hierarchy>(dynamic).lineage)
    if (type->as_class() &&
        (!best || type->is_a(*best) || (is_on_the_way(*type) && !is_on_the_way(*best))))
      best = type->as_class();
  if (!best)
    fail({dynamic, " is not a reflected class, and does not derive from one"}).abort();
  return *best;
}

} // namespace inlay
