// Loads the values whose type the save chooses: variants, and pointers of every kind.
#include "serial/load/graph.h"

#include "serial/leaf/leaf.h"

#include <inlay/object/objects.h>

#include <algorithm>

namespace inlay::serial {

using abi::TypeFlag;

/// For input from elsewhere, which names no type: the first scalar that takes it without loss, or
/// the only alternative of its shape.
const Plan* Graph::guess_alternative(const Plan& plan, const Node& node) {
  const auto takes = [&](const Plan* one) {
    if (one->leaf) {
      Result<Value> trial = one->type->create();
      return trial && one->leaf->decode(*one, address_of(*trial), node, load_.tree);
    }
    const bool is_list = one->op >= Op::Vector && one->op <= Op::Tuple && !one->has_text_keys();
    if (node.form == Node::Object)
      return one->op == Op::Record || (one->op == Op::Map && !is_list);
    return is_list && node.form == Node::Array;
  };
  const auto first = std::ranges::find_if(plan.elements, takes);
  if (first == plan.elements.end() ||
      (!(*first)->leaf && std::any_of(first + 1, plan.elements.end(), takes)))
    return nullptr;
  return *first;
}

bool Graph::variant(const Plan& plan, char* value, Node& node) {
  const Node* name = node.size == 2 ? node.find(keys::type) : nullptr;
  Node* inner = name && name->is_text() ? node.find(keys::value) : nullptr;
  const Plan* chosen = inner ? nullptr : guess_alternative(plan, node);
  // The standard libraries disagree on which of these is `std::int64_t`.
  const auto shortened = [](std::string_view text) {
    std::string result(text);
    for (std::size_t at = 0; (at = result.find("long long", at)) != std::string::npos;)
      result.erase(at, 5);
    return result;
  };
  for (const Plan* one : plan.elements)
    if (inner && (one->type->name() == name->text() ||
                  (!chosen && (Planner::answers_to(*one->type, name->text()) ||
                               shortened(one->type->name()) == shortened(name->text())))))
      chosen = one;
  if (!chosen)
    return load_.reject(&node, {inner ? quote(name->text()) : node.describe(),
                                " is not one alternative of ", *plan.type});
  const Result<Ref> held = plan.container(value).emplace(chosen->type);
  if (!held)
    return load_.reject(&node, {held.error()});
  return place(*chosen, address_of(*held), inner ? *inner : node, Age::New);
}

Graph::Anchor Graph::find(const Node& node) {
  if (node.is_text()) {
    Object* object = find_object(node.text());
    if (!object)
      load_.reject(&node, {"there is no object at ", quote(node.text())});
    return {object ? Ref(object, *find_class("inlay::Object")) : Ref(), &node};
  }
  const Id id = node.size == 1 ? id_in(node, keys::ref) : 0;
  if (const auto found = anchors_.find(id); found != anchors_.end()) {
    Anchor& anchor = found->second;
    return {anchor.target, &node, anchor.owner ? *anchor.owner.copy() : Value()};
  }
  if (id)
    load_.reject(&node, {"nothing that was loaded has the id ", id});
  else
    load_.reject(&node, {expected("null, the path of an object, or {\"$ref\": id}", node)});
  return {{}, &node};
}

bool Graph::reference(const Plan& plan, char* pointer, const Node& node) {
  const auto set = [this, &plan, pointer, &node] {
    const Anchor anchor = find(node);
    return anchor.target &&
           load_.check(&node, point_at(plan.ref(pointer), anchor.target, anchor.owner));
  };
  const Id id = id_in(node, keys::ref);
  if (!id || anchors_.contains(id))
    return set();
  return load_.pending().pointers.emplace_back(set), true;
}

bool Graph::owner(const Plan& plan, char* pointer, Node& node) {
  if (!plan.has(TypeFlag::Standard))
    return load_.reject(&node, {"a ", *plan.type, " cannot be given a new target"});
  const Id ref = node.size == 1 ? id_in(node, keys::ref) : 0;
  const Id id = ref ? ref : id_in(node, keys::id);

  if (const auto known = anchors_.find(id); known != anchors_.end()) {
    Anchor& anchor = known->second;
    if (!plan.has(TypeFlag::Shared) || !anchor.owner || (!ref && anchor.node != &node))
      return load_.abandon(&node, {"the value with the id ", id, " has another owner"});
    if (!load_.check(&node, point_at(plan.ref(pointer), anchor.target, anchor.owner)))
      return false;
    if (!load_.is_sealed())
      shared_.push_back(plan.ref(pointer));
    return true;
  }
  if (!ref)
    return create(plan, pointer, id, node, /*is_inline=*/true);
  Node* definition = plan.has(TypeFlag::Shared) || !load_.is_sealed() ? definition_of(id) : nullptr;
  return definition ? create(plan, pointer, id, *definition, /*is_inline=*/false)
                    : load_.reject(&node, {"no value that this could own has the id ", id});
}

bool Graph::create(const Plan& plan, char* pointer, Id id, Node& node, bool is_inline) {
  const Type& declared = *plan.element().type;
  const Type* type = plan.element().has(TypeFlag::Dynamic) ? class_in(node, declared) : &declared;
  if (!type || !load_.charge(&node, 1, type->size()))
    return false;
  const Result<Ref> target = plan.container(pointer).emplace(type);
  if (!target)
    return load_.reject(
        &node, {target.error(), node.find(keys::type) || !plan.element().has(TypeFlag::Abstract)
                                    ? ""
                                    : "; name its class with $type"});
  const bool is_shared = plan.has(TypeFlag::Shared);
  if (!is_shared && load_.is_sealed())
    id = 0;
  if (id)
    anchors_.emplace(id,
                     Anchor{*target, &node, is_shared ? *Value::of(plan.ref(pointer)) : Value()});

  const auto load = [this, &own = load_.planner.plan_of(*type), at = address_of(*target), id,
                     &node] { return fill(own, at, id, node); };
  if (!is_inline)
    return queue_.emplace_back(load_.deferred(load)), true;
  // Without an anchor, nothing would keep it alive once its temporary has gone.
  const bool is_loaded = is_shared && id ? load_.unseal(load) : load();
  if (!is_loaded && !is_shared)
    anchors_.erase(id);
  return is_loaded;
}

bool Graph::fill(const Plan& plan, char* value, Id id, Node& node) {
  const bool has_header =
      id || node.find(keys::id) || plan.has(TypeFlag::Dynamic) || plan.is_nullable();
  const bool is_boxed = plan.op != Op::Record && has_header &&
                        std::ranges::all_of(node.items(), [](const Node* member) {
                          const std::string_view key = member->key();
                          return key == keys::value || key == keys::id || key == keys::type;
                        });
  Node* inner = is_boxed ? node.find(keys::value) : nullptr;
  return load_contents(load_, plan, value, inner ? *inner : node, Age::New);
}

} // namespace inlay::serial
