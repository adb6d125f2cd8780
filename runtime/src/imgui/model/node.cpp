#include "node.h"

#include <algorithm>

namespace inlay::imgui {

Node::Node(const Ref& value, const Declaration* declaration)
    : declaration(declaration), is_read_only(value.is_const()), is_frozen_(value.is_const()) {
  hold(value);
}

Node::Node(const Node& parent, Via via)
    : parent(&parent), via(via), declaration(parent.declaration), depth(parent.depth + 1),
      is_read_only(parent.is_read_only), is_in_union(parent.is_in_union),
      is_frozen_(parent.is_frozen_) {}

Node::Node(const Node& parent, const Property& property) : Node(parent, Via::Property) {
  this->property = &property;
  declaration = &property;
  is_read_only |= !property.can_set() || says(property, "ReadOnly");
  is_in_union |= property.is_in_union();
  hold(reading_.read(property, parent.value).value_or(Ref()));
}

Node::Node(const Node& parent, const Item& item, std::size_t position) : Node(parent, Via::Item) {
  this->position = position;
  const Kind kind = parent.type().kind();
  key = kind == Kind::Set ? item.value : item.key;
  // The reference does not tell: below a setter all are const, and can be edited all the same.
  const std::size_t element = kind == Kind::Tuple ? position : kind == Kind::Map;
  is_read_only |= kind == Kind::Set || has_const_element(parent.type(), element);
  hold(item.value);
}

Node::Node(const Node& parent, Via via, const Ref& value) : Node(parent, via) {
  hold(value);
  // That a pointer cannot be changed says nothing of the object that it points to.
  if (object)
    is_read_only = is_frozen_ || says(type(), "ReadOnly");
  is_read_only |=
      value.is_const() && (parent.type().kind() == Kind::Pointer || !parent.value.is_const());
}

void Node::hold(const Ref& part) {
  value = part;
  object = object_in(value);
  is_read_only |= says(type(), "ReadOnly") || (object && object->is_destroyed());
}

bool Node::is_viewable() const {
  return (!is_collection(type()) && !is_wrapper(type())) || Container::of(value);
}

Ref Node::content() const {
  if (is_in_union)
    return {};
  const Result<Container> wrapper = Container::of(value);
  return wrapper && !wrapper->empty() ? *wrapper->at(0) : Ref();
}

Ref Node::base_container() const {
  if (type().as_class()->bases().empty())
    return {};
  return Container::of(value)
      .transform([](const Container& base) { return base.ref(); })
      .value_or(Ref());
}

bool Node::is_cycle() const {
  for (const Node* ancestor = parent; ancestor; ancestor = ancestor->parent)
    if (ancestor->type() == type() && ancestor->value.address() == value.address())
      return true;
  return false;
}

bool is_shown(const Property& property) {
  return !says(property, "Hidden") && !(property.is_static() && property.is_const());
}

bool is_shown(const Function& function, const Class& type) {
  const auto is_its_setter = [&](const Property& property) {
    return property.setter() && property.setter()->id() == function.id();
  };
  return function.inherited_meta("Hidden").value_or("false") == "false" &&
         !says(function, "Property") && !function.is_rvalue_qualified() &&
         std::ranges::none_of(type.properties(), is_its_setter);
}

} // namespace inlay::imgui
