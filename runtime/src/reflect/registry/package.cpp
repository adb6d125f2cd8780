// Packages, which are worked out from the entries when they are asked for.
#include "abi/hash.h"
#include "reflect/registry/construct.h"
#include "reflect/registry/listing.h"

namespace inlay {

using namespace detail;

[[clang::no_destroy]] static constinit HashIndex<const Package> known_packages;

static const Package& intern_package(std::string_view name) {
  const std::uint64_t key = abi::hash(name);
  const Package* package = known_packages.find(key);
  if (!package) {
    package = ::new (registry.arena.allocate(sizeof(Package)))
        Package(Internals::make<Package>(registry.arena.copy(name)));
    known_packages.put(key, package);
  }
  return *package;
}

Snapshot<List<Package>> packages() {
  catch_up();
  const Lock lock;
  std::vector<const Package*> found;
  for_each_copy([&](const Copy& copy) {
    // Entries come in runs of one package.
    if (!copy.is_listed() || (!found.empty() && found.back()->name() == copy.package()))
      return;
    found.push_back(&intern_package(copy.package()));
  });
  std::ranges::sort(found, {}, &Package::name);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return snapshot_of<List<Package>>(found);
}

const Package* find_package(Text name) {
  for (const Package& package : packages())
    if (package.name() == std::string_view(name))
      return &package;
  return nullptr;
}

Snapshot<List<Type>> Package::types() const {
  return list_copies<Type>(abi::Subject::Type, [&](const Copy& copy) {
    return copy.package() == name() ? &type_of_copy(copy) : nullptr;
  });
}

const Package* Type::package() const {
  catch_up();
  const Lock lock;
  const Identity& identity = Internals::identity(*this);
  std::optional<std::string_view> first;
  for (const Copy* copy = identity.name ? identity.name->copies : nullptr; copy; copy = copy->next)
    if (copy->is_listed() && identity.accepts(*copy))
      first = std::min(first.value_or(copy->package()), copy->package());
  return first ? &intern_package(*first) : nullptr;
}

} // namespace inlay
