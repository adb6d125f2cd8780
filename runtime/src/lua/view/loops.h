// `pairs` over a container or a record.
#ifndef INLAY_SRC_LUA_VIEW_LOOPS_H
#define INLAY_SRC_LUA_VIEW_LOOPS_H

#include <lua.hpp>

namespace inlay::lua {

/// The metamethod `__pairs`. A loop holds no iterator of C++'s, so its body may change anything.
int start_loop(lua_State* state);

} // namespace inlay::lua

#endif
