#include "module/inventory.h"

#include "object/class/object_class.h"
#include "object/heap/tree.h"
#include "object/reference/plan.h"
#include "object/reference/roots.h"
#include "reflect/link/contents.h"
#include "reflect/link/dynamic_type.h"
#include "reflect/link/properties.h"
#include "reflect/shape/shape.h"
#include "reflect/support/message.h"
#include "reflect/value/property.h"
#include "reflect/value/structure.h"

#include <algorithm>

namespace inlay::detail {

Site Site::in(const Property& inner) const {
  return {node, &inner, is_transient || is_set(inner.meta("Transient"))};
}

std::string Site::describe() const {
  const std::string owner = node ? join({quoted((HeapLock(), path_of(*node)))}) : "a value";
  return member ? join({*member, " of ", *member->owner(), " in ", owner}) : owner;
}

bool Holding::is_address() const {
  const Type& type = *place.type;
  if (is_reference ||
      (type.kind() == Kind::Pointer && binding_of(type).storage == abi::Storage::Inline))
    return true;
  return type.kind() == Kind::Pointer && type.size() == sizeof(void*) && !is_owner_or_weak(type) &&
         load_word(place.address) == shape_of(type).at(place, 0).address;
}

const Type& Holding::pointee() const {
  return is_reference ? *place.type : element_of(*place.type);
}

bool is_owner_or_weak(const Type& type) {
  return type.kind() == Kind::Pointer && !has_flag(element_of(type), abi::TypeFlag::Managed) &&
         (has_flag(type, abi::TypeFlag::Standard) || (owns_target(type) && !is_own_type(type)));
}

Place target_of(const Place& pointer) {
  const Place target = shape_of(*pointer.type).at(pointer, 0);
  return target.address ? whole(target) : target;
}

bool is_std_function(const Type& type) { return type.name().starts_with("std::function<"); }

// In both standard libraries, the last two words say what the words before them hold. The first of
// those is a function in libstdc++, and an object with a vtable in libc++.

std::span<void*> captures_of_function(const Place& function) {
  return {static_cast<void**>(function.address), (function.type->size() / sizeof(void*)) - 2};
}

const void* code_of_function(const Place& function) {
  const std::span<void*> captures = captures_of_function(function);
  const void* handler = captures.data()[captures.size()];
  return handler && captures.size() > 2 ? load_word(handler) : handler;
}

bool Inventory::is_inert(const Type& type) {
  static constexpr bool answers[] = {false, true};
  if (const bool* known = inert_.find(key_of(&type)))
    return *known;
  inert_.put(key_of(&type), &answers[0]); // This is safe to assume of a type that holds itself.
  bool answer = type.kind() != Kind::Pointer && type.kind() < Kind::Subclass &&
                !has_flag(type, abi::TypeFlag::Dynamic) && !has_flag(type, abi::TypeFlag::View) &&
                !is_std_function(type);
  for (const Type& element : type.elements())
    answer = answer && is_inert(element);
  for (const Base& base : part<Hierarchy>(type).bases)
    answer = answer && is_inert(*base.type);
  for (const Property* member : part<Properties>(type).stored)
    answer = answer && !member->is_reference() && is_inert(member->type());
  inert_.put(key_of(&type), &answers[answer]);
  return answer;
}

void Inventory::open_record(const Holding& record, std::vector<Holding>& pending) {
  for (const Ancestor& base : part<Hierarchy>(*record.place.type).ancestors) {
    const Place owner{.address = base.address_in(record.place.address), .type = base.type};
    if (base.type != record.place.type && shape_of(*base.type).is_container())
      pending.push_back({owner, record.site, false, record.is_key});
    if (is_own_type(*base.type))
      continue;
    for (const Property* member : part<Properties>(*base.type).stored) {
      if (member->is_in_union() || (!member->is_reference() && is_inert(member->type())))
        continue;
      const Place place{.address = static_cast<char*>(owner.address) + member->offset(),
                        .type = &member->type()};
      pending.push_back({place, record.site.in(*member), member->is_reference(), record.is_key});
    }
  }
}

void Inventory::open(const Holding& whole, std::vector<Holding>& pending) {
  const Type& type = *whole.place.type;
  if (type.kind() == Kind::Record || type.kind() == Kind::Opaque)
    return open_record(whole, pending);
  if (type.kind() == Kind::Pointer) {
    const Place target = is_owner_or_weak(type) && type.ownership() != Ownership::Weak
                             ? target_of(whole.place)
                             : Place();
    const std::uint64_t key = key_of(target.address) ^ (key_of(target.type) << 20);
    if (!target.address || shared_seen_.find(key) == target.address)
      return;
    if (type.ownership() != Ownership::Unique)
      shared_seen_.put(key, target.address);
    pending.push_back({target, whole.site});
  } else if (shape_of(type).is_container() && !is_inert(type)) {
    for (const Item& item : items_of(whole.place)) {
      if (item.key && !is_inert(*item.key.place().type))
        pending.push_back({item.key.place(), whole.site, false, true});
      if (!is_inert(*item.value.place().type))
        pending.push_back(
            {item.value.place(), whole.site, false, whole.is_key || type.kind() == Kind::Set});
    }
  }
}

void Inventory::walk(const Place& value, const Site& site, Visit visit) {
  std::vector<Holding> pending;
  for (Holding next{value, site};; pending.pop_back()) {
    next.place.flags &= ~Place::Const;
    if (visit(next) && !next.is_reference)
      open(next, pending);
    if (pending.empty())
      return;
    next = pending.back();
  }
}

void Inventory::walk_all(FunctionRef<bool(const Node&)> selects, Visit visit) {
  for (const Node* node : all_nodes())
    if (node->is_alive() && !node->is_hollow && selects(*node))
      walk(node->place(), {.node = node}, visit);
  for_each_root([&](const Place& value) { walk(whole(value), {}, visit); });
}

} // namespace inlay::detail
