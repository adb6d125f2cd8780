// The declarations of door.h, as a named module. door.cpp and hall.cpp take -DDOOR_MODULE.
module;
#include <inlay/mark.h>
export module doors;
#define EXPORT export
#include "door.h"
