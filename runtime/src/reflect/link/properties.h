// The properties of a class, its own and inherited, and their look-up by name.
#ifndef INLAY_SRC_REFLECT_LINK_PROPERTIES_H
#define INLAY_SRC_REFLECT_LINK_PROPERTIES_H

#include "reflect/link/binding.h"

namespace inlay::detail {

struct Properties : Part {
  static constexpr Slot slot = PropertiesSlot;
  explicit Properties(const Type& type);
  /// Called when `type` has a new binding, before anything is linked from that.
  void follow_renamings(const Type& type) const;
  void hand_over(const Type& type) const override;

  /// The property that an unqualified `name` means; null if there is none, or more than one.
  [[gnu::always_inline]] const Property* find(std::string_view name) const {
    const Property* found = index.find_inline(name_key(name));
    return found && is_same_text(found->name(), name) ? found : nullptr;
  }

  std::vector<const Property*> own;
  std::vector<const Property*> hidden;
  std::vector<const Property*> all;
  /// Those of `own` and `hidden` that have bytes in the object.
  std::vector<const Property*> stored;

private:
  void add_to_index(const Property& property, std::uint64_t hash);

  std::vector<std::uint64_t> own_hashes;
  HashIndex<const Property> index;
};

/// The state of a data member that has no accessors.
PropertyState stored_property(const Class& owner, const Type& type, std::size_t offset);

/// Leaves `property` pointing into no table. It needs the registry's lock.
void detach(const Property& property);

/// The base of `type`, or `type` itself, that `scope` names in full or in part; else null.
const Type* find_scope(const Type& type, std::string_view scope);

} // namespace inlay::detail

#endif
