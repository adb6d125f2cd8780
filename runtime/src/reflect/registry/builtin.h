// The types that need no table.
#ifndef INLAY_SRC_REFLECT_REGISTRY_BUILTIN_H
#define INLAY_SRC_REFLECT_REGISTRY_BUILTIN_H

#include <inlay/reflect/type.h>

namespace inlay::detail {

const Type* find_builtin(std::string_view name);

/// Whether strings are made of `type`. They are not made of `signed char` or `unsigned char`.
bool is_character(const Type& type);

} // namespace inlay::detail

#endif
