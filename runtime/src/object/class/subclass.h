// `Subclass<T>` as a kind of value.
#ifndef INLAY_SRC_OBJECT_CLASS_SUBCLASS_H
#define INLAY_SRC_OBJECT_CLASS_SUBCLASS_H

#include "reflect/shape/shape.h"

namespace inlay::detail {

extern const Shape& subclass_shape;

} // namespace inlay::detail

#endif
