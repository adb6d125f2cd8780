// Passes a call on to a function that was chosen at run time: an override, or a named receiver.
#ifndef INLAY_SRC_OBJECT_DELEGATE_RELAY_H
#define INLAY_SRC_OBJECT_DELEGATE_RELAY_H

#include <inlay/reflect/function.h>

#include <vector>

namespace inlay::detail {

/// Its result, and then its parameters.
std::vector<Passed> signature_of(const Function& function);

/// Whether every call of `caller` can be relayed to `target`, whatever its values. `may_move` says
/// that an argument which is passed by value goes to no other.
Result<void> check_relay(Span<Passed> caller, Span<Passed> target, bool may_move);

/// Constructs at `refs` a reference to each of the `arguments` of a call of `caller`.
void refer_to_arguments(const Function& caller, void* const* arguments, bool may_move, Ref* refs);

/// Calls `target` with the `arguments` of a call of `caller`. It constructs the result of that at
/// `result`, unless that is null, or for a reference stores its address.
Result<void> relay(const Function& caller, const Function& target, const Place& object,
                   void* const* arguments, void* result, bool may_move);

} // namespace inlay::detail

#endif
