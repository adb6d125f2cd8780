// Sequences that thunks reach by position: deques, `std::vector<bool>`, and the user's own.
#include "reflect/link/contents.h"
#include "reflect/shape/elements.h"

namespace inlay::detail {
namespace {

using enum abi::Operation;

class IndexedShape final : public SequenceShape {
public:
  std::size_t size(const Place& self) const override { return size_by_thunk(self); }

  Place at(const Place& self, std::size_t position) const override {
    if (binding_of(*self.type).storage != abi::Storage::Bits)
      return element_at(self, call_thunk(self, At, {&position}));
    char* bits = nullptr;
    std::memcpy(static_cast<void*>(&bits),
                static_cast<char*>(self.address) + table_of(*self.type).extent, sizeof(bits));
    Place bit = element_at(self, bits + (position / 8));
    bit.flags |= Place::Unaligned;
    bit.bit_offset = position % 8;
    bit.bit_width = 1;
    return bit;
  }

  Result<void> add(const Place& self, const Place& value) const override {
    if (!has_thunk(*self.type, Add))
      return insert(self, size(self), value);
    return with_element(self, value,
                        [&](void* element) { return try_thunk(self, Add, {element}); });
  }

  Result<void> insert(const Place& self, std::size_t position, const Place& value) const override {
    if (!has_thunk(*self.type, Insert))
      return unsupported();
    return with_element(
        self, value, [&](void* element) { return try_thunk(self, Insert, {&position, element}); });
  }

  Result<void> erase(const Place& self, std::size_t position) const override {
    return try_thunk(self, Erase, {&position});
  }
};

constexpr IndexedShape sequences;

} // namespace

const Shape& indexed_shape = sequences;

} // namespace inlay::detail
