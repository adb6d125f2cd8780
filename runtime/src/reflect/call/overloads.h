// Chooses among overloads, by the types and the values of the arguments.
#ifndef INLAY_SRC_REFLECT_CALL_OVERLOADS_H
#define INLAY_SRC_REFLECT_CALL_OVERLOADS_H

#include "reflect/link/functions.h"

namespace inlay::detail {

/// The overload that is at least as good as every other for each argument, as in C++. If `object`
/// is null, a function that needs one takes it from the front of `arguments`.
Result<const Function&> choose(const Overloads& overloads, const Place* object,
                               Span<Ref> arguments);

/// Calls `function`. `object` is as for `choose`.
Result<void> invoke_one(const Function& function, const Place* object, Span<Ref> arguments,
                        const Destination& out);

inline Result<void> invoke_best(const Overloads& overloads, const Place* object,
                                Span<Ref> arguments, const Destination& out) {
  if (overloads.functions.size() == 1)
    return invoke_one(*overloads.functions.front(), object, arguments, out);
  return choose(overloads, object, arguments).and_then([&](const Function& function) {
    return invoke_one(function, object, arguments, out);
  });
}

} // namespace inlay::detail

#endif
