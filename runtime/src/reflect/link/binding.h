// What a type takes from its table, and the link step, which works out the rest on demand.
#ifndef INLAY_SRC_REFLECT_LINK_BINDING_H
#define INLAY_SRC_REFLECT_LINK_BINDING_H

#include "reflect/registry/registry.h"
#include "reflect/support/name_key.h"

#include <array>

namespace inlay::detail {

struct Definition;

/// Something that is worked out once for a type, under the registry's lock, and read without it.
/// A derived class names its `slot`, and does the work in a constructor that takes the `Type`.
struct Part {
  enum Slot : std::uint8_t {
    HierarchySlot,
    ContentsSlot,
    PropertiesSlot,
    PropertyIndexSlot,
    FunctionsSlot,
    EnumeratorsSlot,
    LifetimeSlot,
    // For later layers.
    ObjectClassSlot,
    TrackingSlot,
    SignatureSlot,
    StartedSlot,
    SlotCount
  };

  Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  /// Called when `type` has a new binding. A part that gave out handles brings them up to date.
  virtual void hand_over(const Type& /*type*/) const {}
};

/// Never changes once it is published, except that its parts appear.
struct Binding : Facts {
  const abi::Table* table = nullptr; ///< Null if it is built in, made at run time, or not loaded.
  const Definition* definition = nullptr; ///< If it was made at run time.
  std::size_t data_size = 0;
  abi::Storage storage = abi::Storage::Thunks;
  std::array<abi::Method, abi::basic_operation_count> methods{};
  mutable std::array<const Part*, Part::SlotCount> parts{};

  constexpr Binding() = default;
  constexpr Binding(Binding&&) = default; // Only before it has parts.
  constexpr ~Binding() {
    for (const Part* part : parts)
      delete part;
  }

  bool has(abi::TypeFlag flag) const { return flags.has(flag); }

  // These need the registry's lock.
  static void* operator new(std::size_t size) {
    return registry.bindings.allocate(registry.arena, size);
  }
  static void operator delete(void* memory) { registry.bindings.deallocate(memory); }
};

inline const Binding& binding_of(const Type& type) {
  return *static_cast<const Binding*>(acquire(Internals::facts(type)));
}

inline bool has_flag(const Type& type, abi::TypeFlag flag) { return binding_of(type).has(flag); }

/// Whether `type` is one of Inlay's own, such as `Object`.
inline bool is_own_type(const Type& type) { return type.name().starts_with("inlay::"); }

/// The table of `type`, or an empty one.
inline const abi::Table& table_of(const Type& type) {
  static constexpr abi::Table none{};
  const abi::Table* table = binding_of(type).table;
  return table ? *table : none;
}

template <class P> [[gnu::noinline]] const P& link_part(const Type& type) {
  const Lock lock;
  const Part*& slot = binding_of(type).parts[P::slot];
  if (!slot)
    publish(slot, new P(type));
  return static_cast<const P&>(*slot);
}

template <class P> [[gnu::always_inline]] inline const P& part(const Type& type) {
  const Part* linked = acquire(binding_of(type).parts[P::slot]);
  if (linked) [[likely]]
    return static_cast<const P&>(*linked);
  return link_part<P>(type);
}

} // namespace inlay::detail

#endif
