// How to construct, copy, move, destroy, compare and hash a value of any type.
#ifndef INLAY_SRC_REFLECT_LINK_LIFETIME_H
#define INLAY_SRC_REFLECT_LINK_LIFETIME_H

#include "reflect/link/binding.h"

namespace inlay::detail {

class Shape;

using Operations = abi::Flags<abi::Operation, std::uint8_t>;

/// A value inside another, which takes part in each operation whose method is `Parts`.
struct Member {
  const Type* type;
  std::size_t offset;
  bool is_const; ///< It is copied when its owner is moved.
};

struct Lifetime : Part {
  static constexpr Slot slot = LifetimeSlot;
  explicit Lifetime(const Type& type);

  bool can(abi::Operation operation) const { return allowed.has(operation); }

  /// Does an operation that the type allows. For a constructor, `self` is raw memory. Only `Equal`
  /// and `Hash` have a result.
  std::size_t run(abi::Operation operation, void* self, const void* other = nullptr) const;

  const Type& type;
  const Binding& binding;
  const Shape& shape;
  Operations allowed;
  std::vector<Member> members; ///< By offset.

private:
  struct Unsettled {};
  Lifetime(const Type& type, Unsettled);
  Operations work_out(const std::vector<Operations>& of_members) const;

  std::array<abi::Thunk*, abi::basic_operation_count> thunks_{};
  Operations unlinked_;
};

inline const Lifetime& lifetime_of(const Type& type) { return part<Lifetime>(type); }

/// Why `type` does not allow `operation`.
[[gnu::cold]] Error cannot(abi::Operation operation, const Type& type);

/// Memory for values of `type`, as `new` and `std::allocator` get it.
void* allocate(std::size_t size, std::size_t alignment);
void deallocate(void* memory, std::size_t alignment) noexcept;

} // namespace inlay::detail

#endif
