// The parts of an object that its class has added at run time.
#ifndef INLAY_SRC_OBJECT_CLASS_RUN_TIME_H
#define INLAY_SRC_OBJECT_CLASS_RUN_TIME_H

#include "object/class/state.h"

namespace inlay::detail {

/// If one throws, those before it are destroyed.
void construct_additions(Node& node);
void destroy_additions(Node& node) noexcept;

/// See `Extensions::extend`.
Place enclosing_object(const Place& native);

} // namespace inlay::detail

#endif
