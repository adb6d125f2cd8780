// The types that every library reflects, each in a namespace of its own.
#ifndef INLAY_BENCH_OPERATIONS_SUBJECTS_H
#define INLAY_BENCH_OPERATIONS_SUBJECTS_H

#include <string>

#define KINDS Idle, Walk, Sprint, Crouch, Jump, Falling, Swimming, Dead

/// What each of six levels of a hierarchy adds: four fields and a function.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define MEMBERS(n, mark)                                                                           \
public:                                                                                            \
  int health##n = 7;                                                                               \
  float speed##n = 0;                                                                              \
  bool visible##n = false;                                                                         \
  std::string label##n;                                                                            \
  mark __attribute__((noinline)) int scale##n(int a, float b) {                                    \
    return health##n + a + int(b) + (n);                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

/// `LEVEL(class, n, base)` for each but the first. `Sibling` is one that an `L5` is not.
#define DERIVED_LEVELS(LEVEL)                                                                      \
  LEVEL(L1, 1, L0)                                                                                 \
  LEVEL(L2, 2, L1) LEVEL(L3, 3, L2) LEVEL(L4, 4, L3) LEVEL(L5, 5, L4) LEVEL(Sibling, 6, L4)

namespace game {

/// These fill the registries. The size tells which one has been found.
template <int N> struct Map {
  struct
#if __has_attribute(inlay_plugin)
      [[clang::annotate("inlay", "")]]
#endif
      Actor {
    char bytes[N + 1];
  };
};

} // namespace game

#endif
