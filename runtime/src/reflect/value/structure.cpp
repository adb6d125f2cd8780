#include "reflect/value/structure.h"

#include "reflect/link/contents.h"
#include "reflect/link/dynamic_type.h"
#include "reflect/link/hierarchy.h"
#include "reflect/link/properties.h"
#include "reflect/shape/shape.h"
#include "reflect/support/message.h"
#include "reflect/value/number.h"
#include "reflect/value/property.h"

#include <cmath>

#include <inlay/reflect/layout.h>

namespace inlay::detail {

using enum abi::Operation;

/// Each level of a value takes a stack frame or two.
static constexpr unsigned max_depth = 2000;

Result<void> for_each_member(const Place& a, const Place& b, MemberVisitor visit) {
  for (const Ancestor& base : part<Hierarchy>(*a.type).ancestors) {
    if (is_own_type(*base.type))
      continue;
    const Place left = inside(a, base.address_in(a.address), *base.type, false);
    const Place right = inside(b, base.address_in(b.address), *base.type, false);
    for (const Property* member : part<Properties>(*base.type).stored) {
      if (member->is_reference())
        continue;
      if (Result<void> result = visit(*member, stored_in(left, *member), stored_in(right, *member));
          !result)
        return result;
    }
  }
  return {};
}

Result<void> for_each_foreign_base(const Place& a, const Place& b,
                                   FunctionRef<Result<void>(const Place&, const Place&)> visit) {
  for (const Ancestor& base : part<Hierarchy>(*a.type).ancestors)
    if (base.type->kind() != Kind::Record && binding_of(*base.type).data_size != 0)
      if (Result<void> result = visit(inside(a, base.address_in(a.address), *base.type, false),
                                      inside(b, base.address_in(b.address), *base.type, false));
          !result)
        return result;
  return {};
}

bool is_lock(const Type& type) {
  const std::string_view name = type.name();
  return name.starts_with("std::") &&
         (name.ends_with("mutex") || name.starts_with("std::condition_variable"));
}

Snapshot<Span<Item>> items_of(const Place& container) {
  return Container::of(Ref(container))->items();
}

Result<void> refile(const Place& container, const Place& old_key, const Place& new_key) {
  const Shape& shape = shape_of(*container.type);
  if (container.type->kind() == Kind::Set)
    return shape.remove(container, old_key).and_then([&] { return shape.add(container, new_key); });
  Temporary value;
  return shape.find(container, old_key)
      .and_then([&](const Place& held) {
        return value.convert(*held.type, Ref(held).moved().place(), Use::Store);
      })
      .and_then([&] { return shape.remove(container, old_key); })
      .and_then([&] { return shape.put(container, new_key, value.place()); });
}

static Error too_deep() { return fail({"the value is nested more than ", max_depth, " deep"}); }

namespace {

class Comparison {
public:
  /// Succeeds whatever the answer, which is left in `is_same`.
  Result<void> compare(const Place& first, const Place& second, unsigned depth) {
    const Place a = whole(first), b = whole(second);
    const Type& type = *a.type;
    is_same = is_same && a.type == b.type;
    if (!is_same || is_lock(type))
      return {};
    if (depth > max_depth)
      return too_deep();
    if (a.has(Place::Unaligned) || b.has(Place::Unaligned)) {
      Temporary left, right;
      return left.convert(type, a, Use::Read)
          .and_then([&] { return right.convert(type, b, Use::Read); })
          .and_then([&] { return compare(left.place(), right.place(), depth); });
    }

    if (const std::optional<bool> verdict = judge ? (*judge)(a, b) : std::nullopt) {
      is_same = *verdict;
    } else if (type.kind() == Kind::Float) {
      const Number x = load_number(type, a.address), y = load_number(type, b.address);
      is_same = x.real == y.real || (std::isnan(x.real) && std::isnan(y.real));
    } else if (type.kind() == Kind::Record) {
      return compare_members(a, b, depth);
    } else if (shape_of(type).is_container() &&
               (type.kind() != Kind::Pointer || type.ownership() == Ownership::Unique)) {
      return compare_items(a, b, depth);
    } else if (type.kind() == Kind::Pointer) {
      is_same = shape_of(type).at(a, 0).address == shape_of(type).at(b, 0).address;
    } else if (type.can_compare()) {
      is_same = lifetime_of(type).run(Equal, a.address, b.address);
    } else if (has_flag(type, abi::TypeFlag::Plain)) {
      is_same = std::memcmp(a.address, b.address, binding_of(type).data_size) == 0;
    } else {
      return cannot(Equal, type);
    }
    return {};
  }

  const Judge* judge = nullptr;
  bool is_same = true;

private:
  Result<void> compare_members(const Place& a, const Place& b, unsigned depth) {
    const auto parts = [&](const Place& x, const Place& y) { return compare(x, y, depth + 1); };
    return for_each_foreign_base(a, b, parts).and_then([&] {
      return for_each_member(a, b, [&](const Property& member, const Place& x, const Place& y) {
        if (!member.is_in_union())
          return parts(x, y);
        // Nothing says which member is alive, so only the bytes can be compared.
        is_same = is_same && std::memcmp(x.address, y.address, member.type().size()) == 0;
        return Result<void>();
      });
    });
  }

  Result<void> compare_items(const Place& a, const Place& b, unsigned depth) {
    const Snapshot<Span<Item>> left = items_of(a), right = items_of(b);
    is_same = left.size() == right.size();
    // The order of a hash table is no part of its value.
    const bool by_key = has_thunk(*a.type, Find) && !has_flag(*a.type, abi::TypeFlag::Multi);
    for (std::size_t index = 0; is_same && index < left.size(); ++index) {
      const Item& item = left[index];
      Place other = right[index].value.place();
      Result<void> result;
      if (by_key) {
        const Result<Place> found =
            shape_of(*b.type).find(b, (item.key ? item.key : item.value).place());
        is_same = found.has_value();
        other = found.value_or(other);
      } else if (item.key) {
        result = compare(item.key.place(), right[index].key.place(), depth + 1);
      }
      if (result)
        result = compare(item.value.place(), other, depth + 1);
      if (!result)
        return result;
    }
    return {};
  }
};

Result<void> clone_at(Place to, const Place& from, unsigned depth);

Result<void> clone_new(const Place& from, Temporary& copy, unsigned depth) {
  if (from.type->can_copy())
    return copy.convert(*from.type, Ref(from).as_const().place(), Use::Store);
  return copy.construct(*from.type).and_then([&] { return clone_at(copy.place(), from, depth); });
}

Result<void> clone_members(const Place& to, const Place& from, unsigned depth) {
  const auto parts = [&](const Place& x, const Place& y) { return clone_at(x, y, depth + 1); };
  return for_each_foreign_base(to, from, parts).and_then([&] {
    return for_each_member(to, from, [&](const Property& member, const Place& x, const Place& y) {
      return (member.is_in_union() ? clone_union_member(member, x, y) : parts(x, y))
          .transform_error([&](const Error& cause) { return fail({"in ", member, ", ", cause}); });
    });
  });
}

Result<void> clone_items(const Place& to, const Place& from, unsigned depth) {
  const Type& type = *to.type;
  const Shape& shape = shape_of(type);
  const bool is_fixed =
      type.kind() == Kind::Tuple || binding_of(type).storage == abi::Storage::Inline;
  Result<void> result = is_fixed || type.kind() == Kind::Variant ? Result<void>() : shape.clear(to);
  std::size_t position = 0;
  for (const Item& item : items_of(from)) {
    if (!result)
      break;
    const Place value = whole(item.value.place());
    Temporary copy;
    if (is_fixed)
      result = clone_at(shape.at(to, position++), value, depth + 1);
    else if (type.kind() == Kind::Pointer)
      result = shape.emplace(to, value.type).and_then([&] {
        return clone_at(whole(shape.at(to, 0)), value, depth + 1);
      });
    else if (result = clone_new(value, copy, depth + 1); !result)
      break;
    else if (type.kind() == Kind::Optional || type.kind() == Kind::Variant)
      result = assign(to, copy.place());
    else
      result =
          item.key ? shape.put(to, item.key.place(), copy.place()) : shape.add(to, copy.place());
  }
  return result;
}

Result<void> clone_at(Place to, const Place& from, unsigned depth) {
  const Type& type = *to.type;
  if (depth > max_depth)
    return too_deep();
  if (is_lock(type))
    return {};
  // The copy is new, so this is still its initialization.
  to.flags &= ~Place::Const;
  if (type.can_assign())
    return assign(to, Ref(from).as_const().place());
  if (type.kind() == Kind::Record)
    return clone_members(to, from, depth);
  if (shape_of(type).is_container())
    return clone_items(to, from, depth);
  // An atomic number is copied as the number that it is.
  if (type.name().starts_with("std::atomic<") && type.size() <= sizeof(void*))
    return std::memcpy(to.address, from.address, type.size()), Result<void>();
  return cannot(CopyAssign, type);
}

} // namespace

Result<bool> identical(const Place& a, const Place& b, const Judge* judge) {
  Comparison comparison{.judge = judge};
  return comparison.compare(a, b, 0).transform([&] { return comparison.is_same; });
}

Result<void> clone_into(const Place& to, const Place& from) { return clone_at(to, from, 0); }

Result<void> clone_union_member(const Property& member, const Place& to, const Place& from) {
  if (!has_flag(member.type(), abi::TypeFlag::Plain))
    return fail({"a union does not say whether its ", member.type(), " is alive"});
  return clone_into(to, from);
}

Result<void> clone(const Place& from, Temporary& copy) { return clone_new(from, copy, 0); }

} // namespace inlay::detail

inlay::Result<inlay::Value> inlay::Value::clone(const Ref& value) {
  if (!value || value.type().can_copy() || value.place().has(detail::Place::Unaligned))
    return of(value.as_const());
  if (!has_known_type(value))
    return detail::fail(
        {"the ", value.type(), " is part of an object whose class is not reflected"});
  detail::Temporary copy;
  return detail::clone(detail::whole(value.place()), copy).and_then([&] {
    return of(Ref(copy.place()));
  });
}
