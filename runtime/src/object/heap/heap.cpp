#include "object/heap/heap.h"

#include "object/hooks.h"

namespace inlay::detail {

[[clang::no_destroy]] constinit Heap heap;

// Every use of this layer refers to the heap, so a static link keeps this too.
[[gnu::constructor(101)]] static void start() { install_hooks(); }

void Heap::grow() {
  constexpr std::size_t count = 512;
  Node* chunk = chunks_.emplace_back(new Node[count]);
  for (std::size_t index = count; index-- > 0;)
    chunk[index].next = std::exchange(free_, chunk + index);
}

void Heap::list(ClassState& state) {
  classes.push_back(&state);
  state.is_listed = true;
}

} // namespace inlay::detail
