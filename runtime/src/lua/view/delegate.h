// The functions of a delegate.
#ifndef INLAY_SRC_LUA_VIEW_DELEGATE_H
#define INLAY_SRC_LUA_VIEW_DELEGATE_H

#include "lua/state/context.h"

namespace inlay::lua {

/// As `find_method`.
int find_delegate_method(lua_State* state, Context& context, TypeInfo& type, std::string_view name);

} // namespace inlay::lua

#endif
