// Uses Lua's own API beside Inlay's, and so needs the package to pass Lua on.
#include <inlay/lua.h>

#include <lua.hpp>

struct INLAY() Lamp {
  int watts = 40;
};

int main() {
  const inlay::lua::State state;
  return luaL_dostring(state, "print(Lamp().watts .. ' watts')");
}
