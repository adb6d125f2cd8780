#include "reflect/registry/listing.h"

#include <tuple>

namespace inlay::detail {

bool precedes(const Declaration* a, const Declaration* b) {
  if (a->name() != b->name())
    return a->name() < b->name();
  return std::tuple(a->file(), a->line(), key_of(a)) < std::tuple(b->file(), b->line(), key_of(b));
}

} // namespace inlay::detail
