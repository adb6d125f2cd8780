// A struct of over 100 KB is created, copied and changed, and a vector that cannot be allocated is
// an error. This is no unit test because the sanitizers abort on such an allocation.
// RUN: %cxx -I%S/Inputs %s %libs -o %t && (ulimit -v 4000000; %t)
#include "expect.h"

#include <vector>

struct INLAY() Large {
  std::string first = "first";
  int cells[160][160] = {};
  unsigned low : 3 = 1, high : 5 = 2;
  std::vector<long> last = {3};
};
static_assert(sizeof(Large) > 100'000);

int main() {
  inlay::Value made = *inlay::type_of<Large>().create();
  EXPECT(inlay::set(made, "cells[159][159]", 4) && inlay::set(made, "high", 31));
  EXPECT_ERROR("do not fit in memory", inlay::Container::of(made, "last")->resize(1UL << 33));
  inlay::Value copy = *made.copy();
  const Large& large = *copy.as<Large>();
  EXPECT(large.first == "first" && large.cells[159][159] == 4);
  EXPECT(large.low == 1 && large.high == 31 && large.last == std::vector<long>{3});
}
