// Delegates as a kind of value, with a reflected signature.
#ifndef INLAY_SRC_OBJECT_DELEGATE_SIGNATURE_H
#define INLAY_SRC_OBJECT_DELEGATE_SIGNATURE_H

#include "reflect/shape/shape.h"

namespace inlay::detail {

extern const Shape& delegate_shape;

} // namespace inlay::detail

#endif
