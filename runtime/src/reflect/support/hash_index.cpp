#include "reflect/support/hash_index.h"

#include <span>
#include <utility>

namespace inlay::detail {

constinit RawHashIndex::Empty RawHashIndex::empty{
    .array = {.mask = 0, .outgrown = nullptr, .shift = 63}, .slots = {}};

RawHashIndex::~RawHashIndex() {
  while (array_ != &empty.array)
    ::operator delete(std::exchange(array_, array_->outgrown));
}

void RawHashIndex::reserve(std::size_t extra) {
  // At most half full, so that most searches end at their first slot.
  const std::size_t wanted = (size_ + extra) * 2;
  if (wanted <= array_->mask + 1)
    return;
  const std::size_t capacity = std::bit_ceil(wanted);
  auto* grown = ::new (::operator new(sizeof(Array) + (capacity * sizeof(Slot))))
      Array{.mask = capacity - 1, .outgrown = array_, .shift = 64U - std::countr_zero(capacity)};
  std::memset(grown->slots(), 0, capacity * sizeof(Slot));
  for (const Slot& slot : std::span(array_->slots(), array_->mask + 1))
    if (slot.value)
      grown->slot_for(slot.key) = slot;
  publish(array_, grown);
}

void RawHashIndex::put(std::uint64_t key, const void* value) {
  reserve(1);
  if (find_or_add(key, [&] { return value; }) != value)
    publish(array_->slot_for(key).value, value);
}

void RawHashIndex::fill(const void* value) {
  for (Slot& slot : std::span(array_->slots(), array_->mask + 1))
    if (slot.value)
      publish(slot.value, value);
}

} // namespace inlay::detail
