// Owns the types of door.h.
#ifndef DOOR_MODULE
#include "door.h"
#endif

Door::~Door() = default;
int Door::width() const { return width_; }
int count_doors() { return 7; }
int open_doors = 1;

namespace {
struct INLAY() Latch {
  int notches = 4;
};
} // namespace
