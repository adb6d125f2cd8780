#include "module/reload/class_values.h"

#include "object/class/object_class.h"
#include "reflect/support/message.h"

namespace inlay::detail {

static constexpr Value ClassState::* slots[] = {&ClassState::data, &ClassState::default_value};

static Place place_in(const Value& value) {
  return {.address = value.ref().place().address, .type = value.ref().place().type};
}

static void put(ClassState& state, Value ClassState::* slot, Value& value) {
  std::swap(state.*slot, value);
  if (slot == &ClassState::default_value)
    state.default_address = place_in(state.*slot).address;
}

void ClassValues::find_replaced() {
  for (ClassState* state : all_states())
    for (const auto slot : slots)
      if (const Place value = place_in(state->*slot);
          value.type && succession_.replaces(*value.type)) {
        asides_.emplace_back(state, slot);
        addresses_.put(key_of(value.address), value.address);
      }
}

void ClassValues::flip() {
  for (Aside& aside : asides_)
    put(*aside.state, aside.slot, aside.value);
}

Result<void> ClassValues::carry(Context& context) {
  for (Aside& aside : asides_) {
    Place old = place_in(aside.value);
    const Type& type = *old.type;
    if (!type.can_construct() || !aside.state->type.is_reflected())
      continue;
    if (Value& current = aside.state->*aside.slot; !current) {
      Result<Value> made = type.create();
      if (!made)
        return made.error();
      put(*aside.state, aside.slot, *made);
    }
    old.type = &succession_.shadow_of(type);
    const Place fresh = place_in(aside.state->*aside.slot);
    context.relocation.note(old, fresh);
    if (const Result<void> done = Transfer(context, Transfer::Mode::Copy).carry(fresh, old, {}, {});
        !done)
      return fail({"in the ", aside.slot == &ClassState::data ? "class data" : "default object",
                   " of ", aside.state->type, ", ", done.error()});
  }
  return {};
}

void ClassValues::release() {
  for (const Aside& aside : asides_) {
    Value ending;
    put(*aside.state, aside.slot, ending);
  }
}

void ClassValues::discard(const Withdrawal& fresh_code) {
  for (ClassState* state : all_states())
    for (const auto slot : slots)
      if (const Place value = place_in(state->*slot);
          value.type && fresh_code.contains(binding_of(*value.type).table)) {
        Value ending;
        put(*state, slot, ending);
      }
}

} // namespace inlay::detail
