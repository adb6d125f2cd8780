// Without RTTI, a vtable's unused slot identifies its class. With RTTI, the vtable is untouched.
// RUN: %cxx -fno-rtti -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s --input-file=%t.ll
// RUN: grep -E '^@_ZTV4(Left|Both)' %t.ll | grep -Eo 'i64 -?[0-9]{6,}' | sort -u | count 2
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s --check-prefix=RTTI --implicit-check-not='{{^@_ZTV.*__inlay}}'
#include <inlay/mark.h>

struct INLAY() Left {
  virtual void left();
};
struct INLAY() Right {
  virtual void right();
};
struct INLAY() Both : Left, Right {
  void left() override;
};

// The id is odd, which tells it from a pointer to type information.
void Left::left() {}
// CHECK: @_ZTV4Left = {{.*}} [ptr null, ptr inttoptr (i64 {{-?[0-9]+[13579]}} to ptr), ptr @_ZN4Left4leftEv]
// RTTI: @_ZTV4Left = {{.*}} [ptr null, ptr @_ZTI4Left, ptr @_ZN4Left4leftEv]

void Both::left() {}
// CHECK: @_ZTV4Both = {{.*}} [ptr null, ptr inttoptr (i64 [[BOTH:-?[0-9]+[13579]]] to ptr),
// CHECK-SAME: [ptr inttoptr (i64 -8 to ptr), ptr inttoptr (i64 [[BOTH]] to ptr), ptr @_ZN5Right5rightEv]

// Another file may use this name, so the id is the address of the table, plus one.
namespace {
struct INLAY() Local {
  virtual void run() {}
};
} // namespace
void* make() { return new Local; }
// CHECK: @_ZTVN12_GLOBAL__N_15LocalE = {{.*}} [ptr null, ptr getelementptr inbounds (i8, ptr @__inlay_table{{[.0-9a-f]+}}, i64 1),
