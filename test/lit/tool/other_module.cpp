// No padding is claimed where a type that another module describes may reach.
// RUN: %cxx -shared -fPIC %s -o %t.so
// RUN: %inlay dump %t.so | FileCheck %s --match-full-lines
#include <inlay/mark.h>

struct INLAY() Remote {
  INLAY()
  void defined_elsewhere();
  char bytes[3];
};

struct INLAY() Holder {
  Remote first;
  short second;
  long third;
  union {
    Remote last;
    char small;
  };
};
// CHECK:      struct Holder { // size 24, alignment 8, 2 bytes of padding
// CHECK-NEXT:   offset size
// CHECK-NEXT:        0    ? Remote first;
// CHECK-NEXT:        4    2 short  second;
// CHECK-NEXT:        6    2 (padding)
// CHECK-NEXT:        8    8 long   third;
// CHECK-NEXT:       16    ? Remote last;  // in a union
// CHECK-NEXT:       16    1 char   small; // in a union
// CHECK-NEXT: };
