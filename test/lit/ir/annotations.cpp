// No mark reaches the IR as an annotation, and other people's annotations all do.
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not=.annotation --implicit-check-not='c"inlay\00"'
// RUN: %cxx -S -emit-llvm -DTHEIRS='[[clang::annotate("theirs")]]' %s -o - | FileCheck %s --check-prefix=THEIRS --implicit-check-not='c"inlay\00"'
#include <inlay/mark.h>

#ifndef THEIRS
#define THEIRS
#endif

struct INLAY() Record {
  INLAY()
  THEIRS int field;
  [[clang::annotate("inlay")]] int bare;
  __attribute__((annotate("inlay", "Category = Old"))) int old_style;
  union {
    INLAY()
    int in_union;
  };
  INLAY()
  static inline int shared = 1;
  INLAY()
  static int outside;

  INLAY()
  Record(INLAY() int start) : field(start) {}
  INLAY()
  int inside(INLAY() int by) { return field + by + shared; }
  INLAY()
  int later(INLAY() int by);
  INLAY()
  friend int befriended(INLAY() int by) { return by; }
};
int Record::outside = 2;
int Record::later(int by) { return bare + old_style + in_union + by; }

template <class T>
struct INLAY() Box {
  INLAY()
  T value;
  INLAY()
  static inline T shared = 3;
  INLAY()
  T inside(INLAY() T by) { return value + by + shared; }
  INLAY()
  T later(INLAY() T by);
  struct INLAY() Nested {
    INLAY()
    T value;
  };
};
template <class T>
T Box<T>::later(T by) { return value + by; }
template struct Box<long>;
template <>
char Box<char>::later(char by) { return by; }

INLAY()
THEIRS int variable = 4;
INLAY()
extern int declared_first;
int declared_first = 5;

INLAY()
int function(INLAY() THEIRS int by);
int function(int by) {
  struct INLAY() Local {
    INLAY()
    int value;
    INLAY()
    int get(INLAY() int by) { return value + by; }
  };
  return Local{}.get(by);
}

int use(Box<int>& box, Box<int>::Nested& nested) {
  return Record(1).inside(2) + box.inside(3) + box.later(4) + nested.value;
}

// CHECK: define {{.*}} @_Z3use

// THEIRS-DAG: c"theirs\00"
// THEIRS-DAG: @llvm.global.annotations = appending global [1 x {{.*}} { ptr @variable,
// THEIRS-DAG: call ptr @llvm.ptr.annotation
// THEIRS-DAG: call void @llvm.var.annotation
