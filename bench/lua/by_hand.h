// A careful binding of game.h on Lua's C API.
#ifndef INLAY_BENCH_LUA_BY_HAND_H
#define INLAY_BENCH_LUA_BY_HAND_H

#include "game.h"

#include <lua.hpp>

enum class Style {
  /// Checks each userdata with `luaL_checkudata`, as Lua's manual and its own libraries do.
  Usual,
  /// Compares the address of the metatable instead, and in a metamethod checks nothing.
  Tuned,
};

/// Sets the globals `actor`, `vec`, `Vec`,  `add` and `listen`. One state of each style may be
/// open.
template <Style How> void bind_by_hand(lua_State* state, Actor& actor);

#endif
