// Tables of another ABI version are refused with both versions named, and the rest still work.
// RUN: rm -rf %t && mkdir %t
// RUN: echo 'struct [[clang::annotate("inlay")]] Future { int value; };' > %t/future.cpp
// RUN: %cxx -shared -fPIC %t/future.cpp %libs -o %t/libfuture.so
// An entry starts with its version.
// RUN: llvm-objcopy --dump-section inlay_entries=%t/entries %t/libfuture.so
// RUN: printf '\347\003' | dd of=%t/entries conv=notrunc status=none
// RUN: llvm-objcopy --update-section inlay_entries=%t/entries %t/libfuture.so
// RUN: %cxx -I%S/Inputs %s -Wl,--no-as-needed %t/libfuture.so %libs -o %t/program
// RUN: %t/program 2>&1 | FileCheck %s
#include "expect.h"

struct INLAY() Present {
  int value = 1;
};

int main() {
  EXPECT(!inlay::find_class("Future"));
  EXPECT(inlay::get<int>(Present(), "value") == 1);
  EXPECT_ERROR("ABI version 999", inlay::lookup_type("Future"));
  EXPECT_ERROR("this runtime reads version " + std::to_string(inlay::abi::version),
               inlay::check_modules());
}
// CHECK: inlay: refused 1 tables of '{{.*}}libfuture.so', starting with 'Future': they have ABI version 999, and this runtime reads version {{[0-9]+$}}
// CHECK-NOT: {{.}}
