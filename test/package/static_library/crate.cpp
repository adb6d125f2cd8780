// A type that no other file mentions.
#include <inlay/mark.h>

struct INLAY() Crate {
  int weight = 20;
};
