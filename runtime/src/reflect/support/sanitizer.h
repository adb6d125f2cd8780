// Whether the program checks its use of memory, so that freed blocks should not be kept back.
#ifndef INLAY_SRC_REFLECT_SUPPORT_SANITIZER_H
#define INLAY_SRC_REFLECT_SUPPORT_SANITIZER_H

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void __asan_init();

namespace inlay::detail {

inline bool is_under_address_sanitizer() { return __asan_init; }

} // namespace inlay::detail

#endif
