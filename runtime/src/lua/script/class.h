// Classes that scripts derive from native ones.
//
// A class lasts for ever, but its code belongs to a state. So its overrides and typed methods each
// have a slot, which empties when that state closes, and which a new definition fills again.
#ifndef INLAY_SRC_LUA_SCRIPT_CLASS_H
#define INLAY_SRC_LUA_SCRIPT_CLASS_H

#include "lua/state/context.h"

namespace inlay::lua {

/// `inlay.class`
int define_class(lua_State* state);
/// `inlay.super`
int call_replaced(lua_State* state);

/// `function Class:name() end`, for the function at `index`.
void set_script_method(lua_State* state, Context& context, const Class& type, std::string_view name,
                       int index);
/// The reference to the method that only scripts know, of `type` or a base; or `LUA_NOREF`.
int find_script_method(Context& context, const Class& type, std::string_view name);

} // namespace inlay::lua

#endif
