// Lists what the entries of all modules stand for, in an order that does not depend on linking.
#ifndef INLAY_SRC_REFLECT_REGISTRY_LISTING_H
#define INLAY_SRC_REFLECT_REGISTRY_LISTING_H

#include "reflect/registry/registry.h"
#include "reflect/support/snapshot.h"

#include <algorithm>

namespace inlay::detail {

/// Whether `a` comes before `b`: by name, and then by where they are declared.
bool precedes(const Declaration* a, const Declaration* b);

/// The distinct handles that `handle_of` gives, unless it gives null, for the listed entries.
template <class Handle, class HandleOf>
Snapshot<List<Handle>> list_copies(abi::Subject subject, HandleOf handle_of) {
  catch_up();
  const Lock lock;
  std::vector<const Handle*> handles;
  for_each_copy([&](const Copy& copy) {
    if (copy.is_listed() && copy.entry->subject == subject)
      if (const Handle* handle = handle_of(copy))
        handles.push_back(handle);
  });
  std::ranges::sort(handles, precedes);
  handles.erase(std::ranges::unique(handles).begin(), handles.end());
  return snapshot_of<List<Handle>>(handles);
}

} // namespace inlay::detail

#endif
