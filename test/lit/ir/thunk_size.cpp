// A thunk is compiled for size, but not so far that it fills or copies memory slowly.
//
// RUN: %cxx --target=x86_64-linux-gnu -O2 -S %s -o - | FileCheck %s --implicit-check-not='rep;'
// CHECK-COUNT-3: .type {{.*}}__inlay_thunk{{.*}},@function

struct Block {
  int numbers[25];
};

struct [[clang::annotate("inlay", "")]] Holder {
  [[clang::annotate("inlay", "")]] Block get() const { return block; }
  [[clang::annotate("inlay", "")]] void set(const Block& value) { block = value; }
  Block block;
  int last = 1;
};
