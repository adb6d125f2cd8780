#include "object/delegate/callables.h"

#include "object/heap/heap.h"

namespace inlay::detail {

/// The heap's lock guards the list.
static constinit Callable* newest = nullptr;

void enrol(Callable& callable, Life receiver) {
  callable.first_receiver = receiver;
  const HeapLock lock;
  callable.older = std::exchange(newest, &callable);
  if (callable.older)
    callable.older->newer = &callable;
}

void retain(Callable& callable) { __atomic_add_fetch(&callable.uses, 1, __ATOMIC_RELAXED); }

void drop(Callable& callable) {
  if (__atomic_sub_fetch(&callable.uses, 1, __ATOMIC_ACQ_REL) != 0)
    return;
  {
    const HeapLock lock;
    (callable.newer ? callable.newer->older : newest) = callable.older;
    if (callable.older)
      callable.older->newer = callable.newer;
  }
  if (!is_revoked(callable))
    callable.destroy(callable);
  ::operator delete(&callable, callable.alignment);
}

std::size_t revoke_callables(FunctionRef<bool(const Callable&)> selects, bool has_code) {
  std::vector<std::pair<Callable*, decltype(Callable::destroy)>> revoked;
  {
    const HeapLock lock;
    for (Callable* callable = newest; callable; callable = callable->older) {
      if (is_revoked(*callable) || !selects(*callable))
        continue;
      retain(*callable);
      revoked.emplace_back(callable, std::exchange(callable->destroy, nullptr));
      callable->call = [](Callable&, Object*, void* const*, void*) { return false; };
    }
  }
  for (const auto& [callable, destroy] : revoked) {
    if (has_code)
      destroy(*callable);
    drop(*callable);
  }
  return revoked.size();
}

} // namespace inlay::detail
