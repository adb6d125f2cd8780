// What the body of an `Event` calls. The plugin writes that body, and declares these itself.
#ifndef INLAY_ABI_EVENT_H
#define INLAY_ABI_EVENT_H

#include <cstdint>

namespace inlay::abi {

inline constexpr unsigned event_filter_size = 1024;
inline constexpr char event_filter_name[] = "inlay_event_filter";
inline constexpr char dispatch_function_name[] = "inlay_dispatch_event";

} // namespace inlay::abi

extern "C" {

/// The byte at an event's id, modulo the size, is set once any class overrides the event. So an
/// event that nobody overrides costs one load.
[[gnu::visibility(
    "default")]] extern unsigned char inlay_event_filter[inlay::abi::event_filter_size];

/// Calls the override that `self` has for the event, if any, with the arguments whose addresses
/// follow. The override assigns to `result`.
[[gnu::visibility("default")]] bool inlay_dispatch_event(const void* self, std::uint64_t id,
                                                         void* result, ...);
}

#endif
