// Uses the types of door.h, and owns none of them.
#include <inlay/reflect/type_slot.h> // What `type_of` rests on, without the standard library.
#ifdef DOOR_MODULE
#include <inlay/mark.h>
import doors;
#else
#include "door.h"
#endif

struct INLAY() Hall {
  Door door;
  Gate gate;
  Box<int> box;
  Side side = Side::Right;
  Door* entrance = &gate;

  INLAY()
  int total() const { return door.width() + gate.width(); }
  INLAY()
  static int tells_types_apart() {
    return &inlay::detail::type_for<Door>() != &inlay::detail::type_for<Gate>();
  }
};
