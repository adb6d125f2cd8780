#include "serial/save/selection.h"

#include "serial/config/originals.h"
#include "serial/save/order.h"

#include <algorithm>

namespace inlay::serial {

const char* Selection::baseline_of(const Plan& plan) {
  if (!options_.only_changes || plan.op != Op::Record)
    return nullptr;
  const auto [baseline, is_new] = baselines_.try_emplace(&plan);
  if (is_new)
    baseline->second = plan.type->create().value_or(Value());
  return address_of(baseline->second);
}

bool Selection::has_specifier(const Field& field) const {
  return field.property && serial::has_specifier(*field.property, options_.only_with);
}

bool Selection::filters(const Plan& plan, bool is_root) const {
  return options_.only_with.size() != 0 &&
         (is_root || plan.object_offset ||
          std::ranges::any_of(plan.fields, [&](const Field& one) { return has_specifier(one); }));
}

bool Selection::is_unchanged(const Plan& plan, const Field& field, const char* record,
                             const char* baseline) {
  // What config has set depends on the machine, so a save cannot count on it either way.
  return baseline &&
         !(plan.object_offset && field.property && is_configured(*plan.type, *field.property)) &&
         are_alike(planner_, field, record, baseline);
}

} // namespace inlay::serial
