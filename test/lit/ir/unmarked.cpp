// A file without marks compiles to the same IR with and without the plugin.
// RUN: %cxx_plain -S -emit-llvm %s -o %t.ll
// RUN: %cxx -S -emit-llvm %s -o - | diff %t.ll -
// RUN: %cxx '-fplugin-arg-inlay-reflect=nothing::*' -fplugin-arg-inlay-package=Game -S -emit-llvm %s -o - | diff %t.ll -
#include <inlay/mark.h>

struct Shape {
  virtual int sides();
  [[clang::annotate("inlay_not")]] int count;
};
int Shape::sides() { return count; }

// A template that nothing instantiates has no table.
template <class T>
struct INLAY() Box {
  T value;
};
