// The memory of a `Value`.
#ifndef INLAY_SRC_REFLECT_VALUE_SPARE_BLOCK_H
#define INLAY_SRC_REFLECT_VALUE_SPARE_BLOCK_H

#include "reflect/link/lifetime.h"

namespace inlay::detail {

/// Most values are results that die before the next is made. So each thread keeps the last small
/// block that it has freed, unless AddressSanitizer is to see that freed.
class SpareBlock {
public:
  [[gnu::always_inline]] static void* take(std::size_t size, std::size_t alignment) {
    if (size != kept.size || alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
      return allocate(size, alignment);
    kept.size = 0;
    return std::exchange(kept.memory, nullptr);
  }

  [[gnu::always_inline]] static void give(void* memory, std::size_t size,
                                          std::size_t alignment) noexcept {
    if (kept.memory || size > kept.limit || alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__)
      return give_slowly(memory, size, alignment);
    kept.memory = memory;
    kept.size = size;
  }

private:
  struct Kept {
    void* memory;
    std::size_t size;
    std::size_t limit; ///< 0 before the thread has arranged to free the block, and after it has.
  };

  static void give_slowly(void* memory, std::size_t size, std::size_t alignment) noexcept;

  [[gnu::tls_model("initial-exec")]] static inline constinit thread_local Kept kept{};
};

} // namespace inlay::detail

#endif
