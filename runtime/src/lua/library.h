// The table `inlay`.
#ifndef INLAY_SRC_LUA_LIBRARY_H
#define INLAY_SRC_LUA_LIBRARY_H

#include "lua/state/context.h"

namespace inlay::lua {

void push_library(lua_State* state, Context& context);

} // namespace inlay::lua

#endif
