#include "defaults.h"

#include <algorithm>
#include <functional>

namespace inlay::imgui {
namespace {

using enum Likeness;

/// The ancestor of `node`, or itself, that is a property of the class that gives it its default.
const Node* outermost_member(const Node& node) {
  const Node* found = nullptr;
  for (const Node* part = &node; part->property; part = part->parent) {
    if (part->property->is_static() || part->property->is_reference())
      break;
    const Node& owner = *part->parent;
    if (owner.object || (owner.type().can_construct() && has_known_type(owner.value)))
      found = part;
    if (owner.object)
      break;
  }
  return found;
}

/// Gives `use` what is to `other` as `node` is to its ancestor `top`.
template <class R>
R with_counterpart(const Node& node, const Node& top, const Node& other,
                   const std::function<R(const Node&)>& use) {
  if (&node == &top)
    return use(other);
  return with_counterpart<R>(*node.parent, top, other,
                             [&](const Node& owner) { return use(Node(owner, *node.property)); });
}

class Comparison {
public:
  Likeness compare(const Node& node, const Node& original) {
    const Type& type = node.type();
    if (!node.value || !original.value || !node.is_viewable() || budget_ == 0)
      return Unknown;
    --budget_;
    if (type != original.type())
      return Different;
    if (const Class* record = type.as_class())
      return compare_members(*record, node, original);
    if (is_collection(type))
      return compare_items(node, original);
    if (is_wrapper(type) && !node.is_in_union)
      return compare_contents(node, original);
    if (is_text(type) && !node.is_in_union)
      return bytes_of(node) == bytes_of(original) ? Same : Different;
    const Result<bool> is_equal = guarded([&] { return node.value.equals(original.value); });
    if (!is_equal.has_value())
      return Unknown;
    return *is_equal ? Same : Different;
  }

private:
  static std::string_view bytes_of(const Node& node) {
    return string_bytes(node.value).value_or(Text());
  }

  Likeness compare_members(const Class& type, const Node& node, const Node& original) {
    Likeness likeness = Same;
    for (const Property& property : type.properties())
      if (is_shown(property) && property.can_set() && !property.is_static())
        likeness = std::max(likeness, compare(Node(node, property), Node(original, property)));
    return likeness;
  }

  Likeness compare_items(const Node& node, const Node& original) {
    const std::size_t size = node.container().size();
    if (size != original.container().size())
      return Different;
    if (size > budget_)
      return Unknown;
    const auto items = node.container().items(), originals = original.container().items();
    Likeness likeness = Same;
    for (std::size_t index = 0; index < size && likeness != Different; ++index) {
      const Node item(node, items[index], index);
      Item other = originals[index];
      // The order of a hash table is no part of its value.
      if (item.key && !has(node.type(), abi::TypeFlag::Multi))
        other.value = original.container().find(item.key).value_or(Ref());
      likeness =
          other.value ? std::max(likeness, compare(item, Node(original, other, index))) : Different;
    }
    return likeness;
  }

  Likeness compare_contents(const Node& node, const Node& original) {
    const Ref content = node.content(), other = original.content();
    if (!content || !other)
      return !content && !other ? Same : Different;
    const Type& type = node.type();
    if (points_to_objects(type)) {
      // Each object has subobjects of its own, under the same names.
      const Object *target = object_in(content), *usual = object_in(other);
      if (target && usual && usual->is_default() && target->name() == usual->name())
        return Same;
    } else if (owns_content(type)) {
      return compare(Node(node, Via::Content, content), Node(original, Via::Content, other));
    }
    return content.place().address == other.place().address ? Same : Different;
  }

  std::size_t budget_ = 200; ///< How many more values to look at.
};

} // namespace

bool has_default(const Node& node) { return outermost_member(node); }

Likeness compare_with_default(const Node& node) {
  const Node& owner = *outermost_member(node)->parent;
  const Ref original = find_default_object(*owner.type().as_class());
  if (!original)
    return Unknown;
  return with_counterpart<Likeness>(node, owner, Node(original), [&](const Node& counterpart) {
    return Comparison().compare(node, counterpart);
  });
}

Result<Value> copy_default(const Node& node) {
  const Node& top = *outermost_member(node);
  return default_of(top.parent->value, *top.property).and_then([&](Value original) {
    if (&node == &top)
      return Result<Value>(std::move(original));
    return with_counterpart<Result<Value>>(node, top, Node(original), [](const Node& counterpart) {
      return counterpart.value ? Value::clone(counterpart.value) : counterpart.error();
    });
  });
}

} // namespace inlay::imgui
