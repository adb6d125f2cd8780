// Looks a member up by its name, once, and works out the quickest way to it.
#ifndef INLAY_SRC_LUA_VIEW_MEMBER_PLAN_H
#define INLAY_SRC_LUA_VIEW_MEMBER_PLAN_H

#include "lua/state/context.h"

namespace inlay::lua {

/// The reference to the function that scripts find under `name` in a value of `type`, or
/// `LUA_NOREF`.
int find_method(lua_State* state, Context& context, TypeInfo& type, std::string_view name);

Member plan_property(Context& context, const TypeInfo& owner, const Property& property);

/// Looks up the key at index 2, which the table of `owner` lacks, and adds it there.
Member learn_member(lua_State* state, Context& context, TypeInfo& owner);
/// Adds `member` under the string at index 2.
void remember_member(lua_State* state, const Context& context, MemberTable& table, Member member);

} // namespace inlay::lua

#endif
