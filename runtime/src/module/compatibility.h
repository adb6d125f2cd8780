// Whether a module agrees with those that are loaded.
#ifndef INLAY_SRC_MODULE_COMPATIBILITY_H
#define INLAY_SRC_MODULE_COMPATIBILITY_H

#include "reflect/registry/registry.h"

namespace inlay::detail {

/// Reads nothing but `entries` themselves. They need not agree with the module that they replace.
Result<void> check_entries(std::span<const abi::Entry> entries, const Module* replaced = nullptr);

/// A module other than `self` that was compiled against the layout of the type with this id, or
/// null. It needs the registry's lock.
const Module* find_reliant(std::uint64_t id, const Module* self);

} // namespace inlay::detail

#endif
