#include "reflect/registry/registry.h"

#include "abi/hash.h"
#include "reflect/registry/expectations.h"
#include "reflect/registry/problems.h"
#include "reflect/registry/rebind.h"

namespace inlay::detail {

[[clang::no_destroy]] constinit Registry registry;

static_assert(sizeof(Module) <= sizeof(abi::ModuleNode));

std::string_view Copy::package() const {
  if (entry->flags.has(abi::EntryFlag::Managed) &&
      std::string_view(table().declaration.name.c_str()) == "inlay::Object")
    return "Inlay";
  return entry->package ? entry->package.c_str() : module->image.file_name();
}

bool Identity::accepts(const Copy& copy) const {
  if (is_local || copy.is_local())
    return &copy.table() == local_table;
  return layout == 0 || copy.entry->layout == 0 || copy.entry->layout == layout;
}

Name& Registry::intern(std::uint64_t id) {
  Name* name = names.find(id);
  if (!name) {
    name = ::new (arena.allocate(sizeof(Name))) Name;
    names.put(id, name);
  }
  return *name;
}

/// Adds the entries of `module` to the index. Appends the names that were in use to `changed`.
static void index(Module& module, std::vector<Name*>& changed) {
  module.is_indexed = true;
  module.copies.reserve(module.entries.size());
  registry.names.reserve(module.entries.size());
  for (const abi::Entry& entry : module.entries) {
    if (entry.version != abi::version) {
      module.refused = module.refused_count++ ? module.refused : &entry;
      continue;
    }
    if (entry.flags.has(abi::EntryFlag::Managed))
      registry.has_managed_classes.store(true, std::memory_order_relaxed);
    Name& name = registry.intern(entry.id);
    if (entry.flags.has(abi::EntryFlag::Expected)) {
      name.is_expected = module.has_expectations = true;
      continue;
    }
    name.copies = &module.copies.emplace_back(&entry, &module, &name, name.copies);
    if (name.types || name.copies->next)
      changed.push_back(&name);
  }
}

void Registry::index_queued() {
  const Lock lock;
  if (!has_queued.load(std::memory_order_relaxed))
    return;
  std::vector<Name*> changed;
  for (Module* module = modules; module; module = module->next) {
    if (module->is_indexed)
      continue;
    index(*module, changed);
    report_refusal(*module);
  }
  for (Name* name : changed)
    report_clash(*name);
  report_unmet_expectations();
  rebind(changed, Change::Load);
  has_queued.store(false, std::memory_order_release);
}

static void withdraw(Module& module) {
  const Lock lock;
  Module** link = &registry.modules;
  while (*link != &module)
    link = &(*link)->next;
  *link = module.next;

  std::vector<Name*> changed;
  for (Copy& copy : module.copies) {
    Copy** at = &copy.name->copies;
    while (*at != &copy)
      at = &(*at)->next;
    *at = copy.next;
    copy.name->is_expected = copy.name->is_reported = false;
    if (copy.name->types)
      changed.push_back(copy.name);
  }
  rebind(changed, Change::Unload);
  module.~Module();
}

} // namespace inlay::detail

using namespace inlay::detail;

void inlay_queue_module(inlay::abi::ModuleNode* node, const inlay::abi::Entry* begin,
                        const inlay::abi::Entry* end) {
  auto* module = ::new (node) Module{.image = Image(node), .entries = {begin, end}, .copies = {}};
  const Lock lock;
  module->next = std::exchange(registry.modules, module);
  registry.has_queued.store(true, std::memory_order_release);
}

void inlay_withdraw_module(inlay::abi::ModuleNode* node) {
  // The program stays mapped to the end, and the libraries that finish after it may use its types.
  Module& module = *std::launder(reinterpret_cast<Module*>(node));
  if (!module.image.is_program())
    withdraw(module);
}
