// Lua's strings as C++'s. Those of wide characters are UTF-8 in Lua.
#ifndef INLAY_SRC_LUA_VALUE_TEXT_H
#define INLAY_SRC_LUA_VALUE_TEXT_H

#include "lua/state/context.h"

namespace inlay::lua {

/// `bytes` are characters of `character_size`.
void push_text(lua_State* state, Context& context, Text bytes, unsigned character_size);

/// A value of `type`, which has a `character_size`. If that `is_borrowed`, it points into `text`,
/// which must be a whole string of Lua's.
Value make_text(const TypeInfo& type, std::string_view text);

} // namespace inlay::lua

#endif
