// The memory of objects. These need the heap's lock.
#ifndef INLAY_SRC_OBJECT_HEAP_BODIES_H
#define INLAY_SRC_OBJECT_HEAP_BODIES_H

#include "reflect/link/lifetime.h"

namespace inlay::detail {

/// A collection frees many objects at once, which is the slow case for `malloc`. So a little of
/// that memory is kept for the next objects, unless AddressSanitizer is to see it freed.
class Bodies {
public:
  /// Says how a body was allocated: below `size_classes` its size, and from there on its alignment.
  using Kind = std::uint8_t;

  static Kind kind_for(const Type& type) {
    const std::size_t units = (type.size() + unit - 1) / unit;
    if (units < size_classes && type.alignment() <= unit)
      return units;
    return size_classes + std::countr_zero(type.alignment());
  }

  /// It is not zeroed.
  char* allocate(Kind kind, std::size_t size) {
    if (kind >= size_classes)
      return static_cast<char*>(detail::allocate(size, std::size_t{1} << (kind - size_classes)));
    if (!spare_[kind])
      return static_cast<char*>(::operator new(kind * unit));
    spare_bytes_ -= kind * unit;
    __builtin_prefetch(spare_[kind]->next);
    return reinterpret_cast<char*>(std::exchange(spare_[kind], spare_[kind]->next));
  }

  void deallocate(char* memory, Kind kind) noexcept {
    if (kind >= size_classes)
      return detail::deallocate(memory, std::size_t{1} << (kind - size_classes));
    if (spare_bytes_ >= max_spare_bytes || is_under_address_sanitizer())
      return ::operator delete(memory);
    spare_bytes_ += kind * unit;
    spare_[kind] = ::new (memory) Spare{spare_[kind]};
  }

private:
  struct Spare {
    Spare* next;
  };

  static constexpr std::size_t unit = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
  static constexpr Kind size_classes = 64;
  static constexpr std::size_t max_spare_bytes = std::size_t{1} << 20;

  std::array<Spare*, size_classes> spare_{};
  std::size_t spare_bytes_ = 0;
};

} // namespace inlay::detail

#endif
