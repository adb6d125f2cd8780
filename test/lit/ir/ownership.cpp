// Only the file that defines a type's functions emits it. Each file emits a header-only type.
// RUN: %cxx -shared -fPIC %s -o %t.so && %inlay dump %t.so | FileCheck %s --check-prefix=EVERY --implicit-check-not='{{By[A-Z]|global_}}'
// RUN: %cxx -shared -fPIC -DOWNER %s -o %t.so && %inlay dump %t.so | FileCheck %s --check-prefixes=EVERY,OWNER
#include <inlay/mark.h>

struct INLAY() ByMethod {
  INLAY()
  void run();
};
struct INLAY() ByConstructor {
  ByConstructor();
};
struct INLAY() ByDestructor {
  ~ByDestructor();
};
INLAY()
void global_function();
INLAY()
extern int global_variable;

#ifdef OWNER
void ByMethod::run() {}
ByConstructor::ByConstructor() = default;
ByDestructor::~ByDestructor() = default;
void global_function() {}
int global_variable;
#endif
// OWNER-DAG: ByMethod
// OWNER-DAG: ByConstructor
// OWNER-DAG: ByDestructor
// OWNER-DAG: global_function
// OWNER-DAG: global_variable

struct INLAY() HeaderOnly {
  INLAY()
  void run() {}
};
// EVERY-DAG: HeaderOnly

// A program that never calls an unmarked function need not define it.
struct INLAY() MayBeUndefined {
  void run();
};
// EVERY-DAG: MayBeUndefined

template <class T>
struct INLAY() Box {
  INLAY()
  void run();
};
Box<int> box;
// EVERY-DAG: Box<int>
