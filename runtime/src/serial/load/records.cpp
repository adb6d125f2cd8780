#include "serial/load/records.h"

#include "serial/leaf/leaf.h"
#include "serial/leaf/number.h"
#include "serial/load/graph.h"
#include "serial/load/upgrade.h"

#include <algorithm>

namespace inlay::serial {

/// Gives the elements of a list that a person typed the names of the fields, in their order.
static bool name_elements(Load& load, const Plan& plan, Node& node) {
  const std::span<const Field> fields = plan.saved_fields().subspan(plan.version_count);
  if (node.size > fields.size())
    return load.reject(&node, {*plan.type, " has ", fields.size(), " members, not ", node.size});
  for (std::size_t index = 0; index < node.size; ++index)
    node.children[index]->set_key(fields[index].name->text);
  node.form = Node::Object;
  return true;
}

bool prepare_record(Load& load, const Plan& plan, Node& node) {
  if (node.form == Node::Array && load.tree.is_typed && !name_elements(load, plan, node))
    return false;
  if (node.form != Node::Object)
    return load.reject(&node, {expected("an object", node)});

  if (const Node* type = node.find(keys::type)) {
    const auto is_named = [&](const Subobject& base) {
      return Planner::answers_to(*base.type, type->text());
    };
    if (!type->is_text() ||
        !(is_named({plan.type, 0}) || std::ranges::any_of(plan.bases, is_named)))
      return load.reject(&node, {"it is saved as ", type->describe(), ", not as ", *plan.type});
  }
  return plan.version_count == 0 || Upgrade::run(load, plan, node);
}

const Field* find_field(const Load& load, const Plan& plan, std::string_view key) {
  if (const auto known = plan.field_index.find(key); known != plan.field_index.end())
    return known->second;
  if (load.tree.is_typed)
    for (const Field& field : plan.fields)
      if (equals_ignoring_case(field.name->text, key))
        return &field;
  return nullptr;
}

bool skip_key(Load& load, const Plan& plan, const Node& member) {
  const std::string_view key = member.key();
  const bool is_header = key == keys::type || (key == keys::id && Whole::of(member)) ||
                         (plan.object_offset && (key == keys::name || key == keys::outer));
  if (is_header)
    return true;
  if (key.starts_with(keys::version))
    return Upgrade::check_unknown_version(load, plan, member);
  if (plan.field_index.contains(key)) {
    if (load.graph)
      load.graph->note_dropped();
    return true;
  }
  if (const Property* unsaved = plan.type->as_class()->find_property(key))
    return load.reject(&member, {*unsaved, " of ", *plan.type, " is not one that is saved; to let ",
                                 "old saves have it, list it in the class's Removed"});
  return load.reject(&member, {*plan.type, " has no member ", quote(key),
                               load.tree.is_typed ? ""
                                                  : "; if it was renamed or removed, say so with "
                                                    "Was or Removed"});
}

/// Calls a function of the user's, which refuses by returning false or an error.
static Result<void> ask(const Function& function, Span<Ref> arguments, auto if_false) {
  return function.invoke(arguments).and_then([&](const Value& result) -> Result<void> {
    if (!result)
      return {};
    if (result.type().name() == "inlay::Result<void>")
      return *static_cast<const Result<void>*>(result.ref().address());
    return result.type().is<bool>() && !*result.as<bool>() ? if_false() : Result<void>();
  });
}

bool queue_hooks(Load& load, const Node* node, const Plan& plan, char* record) {
  // A temporary's hooks would run at once, and a stream may yet be given up.
  if (!node && load.is_sealed())
    return false;
  Pending& pending = load.pending();
  for (const Hook& hook : plan.hooks)
    pending.hooks.insert(pending.turn, {&hook, record, node});
  return true;
}

Result<void> call_hook(const HookCall& call) {
  const Function& function = *call.hook->function;
  const Ref self(call.record + call.hook->offset, *function.owner());
  return ask(function, {&self, 1}, [&] { return fail({function, " refused it"}); });
}

const Plan* held_plan(Load& load, const Plan& holder, std::string_view name) {
  if (holder.op == Op::Variant) {
    const auto is_named = [&](const Plan* one) { return one->name->text == name; };
    const auto found = std::ranges::find_if(holder.elements, is_named);
    return found == holder.elements.end() ? nullptr : *found;
  }
  const Result<const Type&> type = load.planner.find_subclass(*holder.element().type, name);
  return type ? &load.planner.plan_of(*type) : nullptr;
}

char* emplace(Load& load, const Plan& holder, char* address, const Plan& held) {
  if (holder.op == Op::Pointer && !load.charge(nullptr, 1, held.size))
    return nullptr;
  return holder.container(address).emplace(held.type).transform(address_of).value_or(nullptr);
}

Result<void> call_load_form(const Plan& plan, char* value, Value& saved) {
  const bool by_lvalue = plan.load_form->parameters().end()[-1].passing() == Passing::Reference;
  const Ref arguments[] = {plan.ref(value), by_lvalue ? saved.ref() : saved.ref().moved()};
  return ask(*plan.load_form, arguments, [&] { return fail({"it is not a valid ", *plan.type}); });
}

bool decode_leaf(Load& load, const Node* node, const Plan& plan, char* value, const Node& scalar) {
  if (plan.leaf->is_view && !load.allows_views)
    return load.reject(node, {refuse_view(plan)});
  return (!scalar.is_text() || load.charge(node, 1, scalar.size)) &&
         load.check(node, plan.leaf->decode(plan, value, scalar, load.tree));
}

} // namespace inlay::serial
