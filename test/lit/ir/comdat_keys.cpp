// The linker merges two tables of one name only if they have the same layout.
// RUN: %cxx -fPIC -DTYPE=int -c %s -o %t.int.o
// RUN: %cxx -fPIC -DTYPE=int -O2 -c %s -o %t.optimized.o
// RUN: %cxx -fPIC -DTYPE=float -c %s -o %t.float.o
// RUN: %cxx_plain -shared %t.int.o %t.optimized.o -o %t.so
// RUN: llvm-nm %t.so | grep __inlay_table | count 1
// RUN: %cxx_plain -shared %t.int.o %t.float.o -o %t.so
// RUN: llvm-nm %t.so | grep __inlay_table | count 2
#include <inlay/mark.h>

struct INLAY() Cell {
  TYPE value;
};
