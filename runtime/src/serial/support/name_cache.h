// Finds a short name in a few instructions. It keeps one name for each hash, so it may miss.
#ifndef INLAY_SRC_SERIAL_SUPPORT_NAME_CACHE_H
#define INLAY_SRC_SERIAL_SUPPORT_NAME_CACHE_H

#include "serial/support/buffer.h"

#include <vector>

namespace inlay::serial {

class NameCache {
public:
  /// `name` must outlive this.
  void add(std::string_view name, std::uint64_t value) {
    std::uint64_t head = 0;
    name.copy(reinterpret_cast<char*>(&head), sizeof(head));
    slots_.resize(slot_count);
    if (Slot& slot = slots_[position(head, name.size())]; slot.name.empty())
      slot = {head, name, value};
  }

  /// Eight bytes must be readable at `name`, however short it is.
  const std::uint64_t* find(std::string_view name) const {
    if (name.empty() || slots_.empty())
      return nullptr;
    const std::size_t beyond = 8 - std::min<std::size_t>(name.size(), 8);
    const std::uint64_t head = peek<std::uint64_t>(name.data()) & (~0ULL >> (8 * beyond));
    const Slot& slot = slots_[position(head, name.size())];
    const bool is_found = slot.head == head && slot.name.size() == name.size() &&
                          (name.size() <= 8 || slot.name == name);
    return is_found ? &slot.value : nullptr;
  }

private:
  struct Slot {
    std::uint64_t head = 0; ///< The first eight bytes of the name.
    std::string_view name;
    std::uint64_t value = 0;
  };
  static constexpr std::size_t slot_count = 128;

  static std::size_t position(std::uint64_t head, std::size_t size) {
    return (((head + size) * 0x9e3779b97f4a7c15) >> 57) % slot_count;
  }

  std::vector<Slot> slots_;
};

} // namespace inlay::serial

#endif
