#include "reflect/value/spare_block.h"

#include <pthread.h>

namespace inlay::detail {

namespace {

/// Runs a function as each thread ends. Unlike the destructor of a `thread_local`, that runs again
/// if it is asked to while the thread is ending.
class ThreadExit {
public:
  explicit ThreadExit(void (*run)(void*)) : is_open_(pthread_key_create(&key_, run) == 0) {}
  /// The code may be about to be unloaded.
  ~ThreadExit() {
    if (is_open_.exchange(false))
      pthread_key_delete(key_);
  }

  bool enlist_this_thread() { return is_open_ && pthread_setspecific(key_, this) == 0; }

private:
  pthread_key_t key_{};
  std::atomic<bool> is_open_;
};

} // namespace

void SpareBlock::give_slowly(void* memory, std::size_t size, std::size_t alignment) noexcept {
  static ThreadExit at_exit(
      [](void* /*mark*/) { ::operator delete(std::exchange(kept, {}).memory); });
  if (kept.limit == 0 && !is_under_address_sanitizer() && at_exit.enlist_this_thread())
    kept.limit = 1024;
  if (size > kept.limit || alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
    return deallocate(memory, alignment);
  kept.size = size;
  ::operator delete(std::exchange(kept.memory, memory));
}

} // namespace inlay::detail
