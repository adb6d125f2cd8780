// Every callable that some delegate holds, so that none outlives its module's code.
#ifndef INLAY_SRC_OBJECT_DELEGATE_CALLABLES_H
#define INLAY_SRC_OBJECT_DELEGATE_CALLABLES_H

#include "reflect/support/function_ref.h"

#include <inlay/object/delegate.h>

namespace inlay::detail {

/// Called once for each, when it is first bound.
void enrol(Callable& callable, Life receiver);
void retain(Callable& callable);
void drop(Callable& callable);

inline bool is_revoked(const Callable& callable) { return !callable.destroy; }

/// Ends all bindings of each callable that `selects`, which must not call the user's code. Returns
/// their number. If their code has gone, what they captured is left as it is.
std::size_t revoke_callables(FunctionRef<bool(const Callable&)> selects, bool has_code);

} // namespace inlay::detail

#endif
