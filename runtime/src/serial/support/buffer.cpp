#include "serial/support/buffer.h"

#include <memory>

#include <sys/mman.h>

namespace inlay::serial {

/// Filling fresh memory is mostly page faults, unless the pages are large.
static void ask_for_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = 2 << 20;
  if (size >= 4 * page && std::align(page, page, memory, size))
    ::madvise(memory, size - (size % page), MADV_HUGEPAGE);
#endif
}

void Buffer::grow(std::size_t count) {
  // Pages that are never written cost nothing, and copying does.
  const std::size_t used = size(), capacity = (4 * used) + count + 256;
  auto* memory = static_cast<char*>(::operator new(capacity));
  ask_for_large_pages(memory, capacity);
  view().copy(memory, used);
  ::operator delete(begin_);
  begin_ = memory, end_ = memory + used, limit_ = memory + capacity;
}

} // namespace inlay::serial
