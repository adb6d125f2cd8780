// A module has one initializer and one finalizer, however many files and types it has.
// RUN: %cxx -fPIC -DSPACE=first -S -emit-llvm %s -o - | FileCheck %s --implicit-check-not='{{^}}define'
// RUN: %cxx -fPIC -DSPACE=first -c %s -o %t.first.o
// RUN: %cxx -fPIC -DSPACE=second -c %s -o %t.second.o
// RUN: %cxx_plain -shared -nostdlib -Wl,--gc-sections %t.first.o %t.second.o -o %t.so
// RUN: llvm-readelf --sections %t.so | FileCheck %s --check-prefix=ELF
#include <inlay/mark.h>

namespace SPACE {
struct INLAY() Point {
  int x;
};
enum class INLAY() Side { Left };
} // namespace SPACE

// CHECK: @llvm.global_ctors = appending global [1 x {{.*}} { i32 100, ptr @__inlay_queue_module, ptr @__inlay_queue_module }]
// CHECK: @llvm.global_dtors = appending global [1 x {{.*}} { i32 100, ptr @__inlay_withdraw_module, ptr @__inlay_withdraw_module }]
// CHECK:      {{^}}define linkonce_odr hidden void @__inlay_queue_module() {{.*}}comdat {
// CHECK-NEXT:   call void @inlay_queue_module(ptr @__inlay_module, ptr @__start_inlay_entries, ptr @__stop_inlay_entries)
// CHECK-NEXT:   ret void
// CHECK:      {{^}}define linkonce_odr hidden void @__inlay_withdraw_module() {{.*}}comdat {
// CHECK-NEXT:   call void @inlay_withdraw_module(ptr @__inlay_module)
// CHECK-NEXT:   ret void

// ELF-DAG: inlay_entries PROGBITS {{[0-9a-f]+ [0-9a-f]+}} 000060
// ELF-DAG: .init_array INIT_ARRAY {{[0-9a-f]+ [0-9a-f]+}} 000008
// ELF-DAG: .fini_array FINI_ARRAY {{[0-9a-f]+ [0-9a-f]+}} 000008
