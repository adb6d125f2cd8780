// The specifiers that say how a declaration has changed.
#ifndef INLAY_SRC_REFLECT_LINK_METADATA_H
#define INLAY_SRC_REFLECT_LINK_METADATA_H

#include <inlay/reflect/declaration.h>

namespace inlay::detail {

/// Whether `name` is an item of the list that is the value of a specifier.
bool is_listed(std::string_view name, std::string_view list);

/// Whether its `Was` has `name`. For a type, that may leave out a scope that it is still in.
bool was_named(const abi::Declaration& record, std::string_view name);
bool was_named(const Declaration& declaration, std::string_view name);

} // namespace inlay::detail

#endif
