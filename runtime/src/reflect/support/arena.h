// Memory for what is never freed: handles and their names.
#ifndef INLAY_SRC_REFLECT_SUPPORT_ARENA_H
#define INLAY_SRC_REFLECT_SUPPORT_ARENA_H

#include "reflect/support/sanitizer.h"

#include <inlay/reflect/text.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

namespace inlay::detail {

class Arena {
public:
  /// Aligned for a pointer.
  void* allocate(std::size_t size) {
    size = (size + alignof(void*) - 1) & ~(alignof(void*) - 1);
    if (size > left_) [[unlikely]]
      grow(size);
    left_ -= size;
    return block_ + sizeof(void*) + left_;
  }

  /// A copy that ends in a NUL.
  Text copy(std::string_view text) {
    auto* chars = static_cast<char*>(allocate(text.size() + 1));
    std::memcpy(chars, text.data(), text.size());
    chars[text.size()] = '\0';
    return {chars, text.size()};
  }

private:
  /// Each block starts with the address of the one before, so that a leak checker finds them all.
  [[gnu::noinline]] void grow(std::size_t size) {
    left_ = std::max<std::size_t>(size, 32 * 1024);
    auto* block = static_cast<char*>(::operator new(sizeof(void*) + left_));
    std::memcpy(block, static_cast<const void*>(&block_), sizeof(void*));
    block_ = block;
  }

  char* block_ = nullptr;
  std::size_t left_ = 0;
};

/// Blocks of one size from an arena, which are used again. AddressSanitizer gets to see them freed.
class Pool {
public:
  void* allocate(Arena& arena, std::size_t size) {
    if (is_under_address_sanitizer())
      return ::operator new(size);
    return free_ ? std::exchange(free_, *static_cast<void**>(free_)) : arena.allocate(size);
  }

  void deallocate(void* block) {
    if (is_under_address_sanitizer())
      return ::operator delete(block);
    *static_cast<void**>(block) = std::exchange(free_, block);
  }

private:
  void* free_ = nullptr;
};

} // namespace inlay::detail

#endif
