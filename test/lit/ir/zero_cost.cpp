// Marking changes no instruction of the user's code.
// DEFINE: %{code} = -O2 -ffunction-sections -c %s -o %t.o && llvm-objdump -d -j .text.step -j .text.total %t.o
// RUN: %cxx_plain -DMARK= %{code} > %t.plain
// RUN: FileCheck %s --input-file=%t.plain
// RUN: %cxx_plain '-DMARK=INLAY()' %{code} | diff %t.plain -
// RUN: %cxx '-DMARK=INLAY()' %{code} | diff %t.plain -
// RUN: %cxx '-DMARK=[[clang::annotate("inlay")]]' %{code} | diff %t.plain -
#include <inlay/mark.h>

template <class T>
struct MARK Counter {
  MARK T hits : 20;
};

struct MARK Body {
  MARK float position;
  MARK float velocity;
  MARK Counter<int> counter;
  MARK int score(MARK int weight) const { return counter.hits * weight; }
};

// CHECK: <step>:
extern "C" MARK void step(MARK Body* bodies, int count, MARK float time) {
  while (count--)
    bodies[count].position += bodies[count].velocity * time;
}

// CHECK: <total>:
extern "C" int total(const Body* bodies, int count) {
  int sum = 0;
  while (count--)
    sum += bodies[count].score(3);
  return sum;
}
