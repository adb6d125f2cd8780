// The order in which types are started.
#ifndef INLAY_SRC_OBJECT_STARTUP_ORDER_H
#define INLAY_SRC_OBJECT_STARTUP_ORDER_H

#include <inlay/inlay.h>

#include <span>
#include <vector>

namespace inlay::detail {

struct PackageTypes {
  const Package* package;
  std::vector<const Type*> types;
};

/// Groups `types`, which are sorted by name. A package comes after those whose types it derives
/// from or holds, and a class after its bases. Names decide the rest, and break any cycle of
/// packages.
std::vector<PackageTypes> in_startup_order(std::span<const Type* const> types);

} // namespace inlay::detail

#endif
