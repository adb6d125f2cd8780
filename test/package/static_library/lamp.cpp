// A type that no other file mentions, in a library that also holds C.
#include <inlay/mark.h>

extern "C" int default_watts();

struct INLAY() Lamp {
  int watts = default_watts();
};
