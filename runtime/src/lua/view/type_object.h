// A type as a Lua value: it constructs, and it has the static members, enumerators and nested
// types.
#ifndef INLAY_SRC_LUA_VIEW_TYPE_OBJECT_H
#define INLAY_SRC_LUA_VIEW_TYPE_OBJECT_H

#include "lua/state/context.h"

namespace inlay::lua {

void make_type_metatable(lua_State* state, Context& context);

/// Each type has one such value.
void push_type(lua_State* state, Context& context, const Type& type);
/// Null if the value at `index` is anything else.
const Type* to_type(lua_State* state, const Context& context, int index);
/// It may also be given by its name, as `int` or `string` must be.
const Type& expect_type(lua_State* state, Context& context, int index);
const Class& expect_class(lua_State* state, Context& context, int index);

} // namespace inlay::lua

#endif
