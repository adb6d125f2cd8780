// What a container, a pointer or an enum is made of, and the thunks that reach it.
#ifndef INLAY_SRC_REFLECT_LINK_CONTENTS_H
#define INLAY_SRC_REFLECT_LINK_CONTENTS_H

#include "reflect/link/binding.h"

namespace inlay::detail {

struct Contents : Part {
  static constexpr Slot slot = ContentsSlot;
  explicit Contents(const Type& type);

  abi::Thunk* thunk(abi::Operation operation) const {
    return thunks[static_cast<unsigned>(operation)];
  }

  std::vector<const Type*> types;
  std::vector<bool> is_const;
  std::array<abi::Thunk*, static_cast<unsigned>(abi::Operation::DropCursor) + 1> thunks{};
};

inline const Type& element_of(const Type& type, std::size_t index = 0) {
  return *part<Contents>(type).types[index];
}

} // namespace inlay::detail

#endif
