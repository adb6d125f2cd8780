// Calls from C++ into a script.
#ifndef INLAY_SRC_LUA_SCRIPT_FUNCTION_H
#define INLAY_SRC_LUA_SCRIPT_FUNCTION_H

#include "lua/state/context.h"

namespace inlay::lua {

struct ScriptCall {
  Object* self = nullptr; ///< If there is one, it comes first.
  Span<Ref> arguments = {};
  /// If known, it says which arguments further results are written to.
  const Function* signature = nullptr;
  const Type& result;
};

/// Calls and pops the function on top of the stack. It raises no Lua error.
Result<Value> call_script(lua_State* state, Context& context, const ScriptCall& call);

/// Fails unless the value on top, which the function under it has returned, is a `type`. It raises
/// no Lua error, and pops both.
Result<Value> read_result(lua_State* state, Context& context, const Type& type);

/// For an error that no caller can be given.
void report(Context& context, const Error& error);

/// Fails unless a script can supply the result of `signature`.
void check_result(const Function& signature);

/// Binds the function at `index`. If there is a `receiver`, that is its first argument.
Connection bind_function(lua_State* state, Context& context, int index, const Ref& delegate,
                         Object* receiver);
/// Binds a method that a script has given the class of `receiver`, whatever it is by then.
Connection bind_method(Context& context, std::string_view name, const Ref& delegate,
                       Object& receiver);

} // namespace inlay::lua

#endif
