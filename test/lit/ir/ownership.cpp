// Only the file that defines a type's functions emits it. Each file emits a header-only type.
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s --check-prefix=EVERY --implicit-check-not='{{__inlay_table.* = .*(By[A-Z][a-z]+|global_[a-z]+)\\00}}'
// RUN: %cxx -S -emit-llvm -DOWNER %s -o - | FileCheck %s --check-prefixes=EVERY,OWNER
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
// OWNER-DAG: @__inlay_table{{.*}}ByMethod\00
// OWNER-DAG: @__inlay_table{{.*}}ByConstructor\00
// OWNER-DAG: @__inlay_table{{.*}}ByDestructor\00
// OWNER-DAG: @__inlay_table{{.*}}global_function\00
// OWNER-DAG: @__inlay_table{{.*}}global_variable\00

struct INLAY() HeaderOnly {
  INLAY()
  void run() {}
};
// EVERY-DAG: @__inlay_table{{.*}}HeaderOnly\00

// A program that never calls an unmarked function need not define it.
struct INLAY() MayBeUndefined {
  void run();
};
// EVERY-DAG: @__inlay_table{{.*}}MayBeUndefined\00

template <class T>
struct INLAY() Box {
  INLAY()
  void run();
};
Box<int> box;
// EVERY-DAG: @__inlay_table{{.*}}Box<int>\00
