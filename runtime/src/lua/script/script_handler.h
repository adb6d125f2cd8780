// A script's function, as the code of an override, a method or a receiver.
#ifndef INLAY_SRC_LUA_SCRIPT_SCRIPT_HANDLER_H
#define INLAY_SRC_LUA_SCRIPT_SCRIPT_HANDLER_H

#include "lua/state/context.h"

#include <inlay/object/handler.h>

namespace inlay::lua {

class ScriptHandler : public Handler {
public:
  /// `function` must last as long as this. `event` is what it overrides, if anything.
  explicit ScriptHandler(const Reference& function, const Function* event = nullptr)
      : function_(function), event_(event) {}

  Result<Value> call(const Call& call) final;
  /// A call of scalars makes Lua allocate nothing, so it needs only one protected frame.
  Result<void> call_in_place(const Call& call, void* const* arguments, void* result) final;

protected:
  /// The reference to the function to call, if `function` only stands for its state.
  virtual Result<int> find_function(Context& /*context*/, const Call& /*call*/) const {
    return Error("the script has no such function");
  }
  /// Hears of a failed call. Unless this fails too, the caller gets a default result.
  virtual Result<void> recover(Context& /*context*/, const Call& /*call*/,
                               const Error& error) const {
    return error;
  }

private:
  void plan(const Function& signature);
  Result<int> function_for(Context& context, const Call& call) const {
    return function_.slot() != LUA_NOREF ? function_.slot() : find_function(context, call);
  }
  bool push_arguments(lua_State* state, Context& context, const Object* self,
                      void* const* arguments) const;
  Result<void> finish(Context& context, const Call& call, bool is_called, void* result) const;

  const Reference& function_;
  const Function* event_;

  std::uint64_t generation_ = never;
  /// Its result is a scalar or `void`, and its parameters are scalars that it cannot change.
  bool has_only_scalars_ = false;
  Scalar result_ = Scalar::None; ///< Also `None` for an enum, whose value must be checked.
  bool has_result_ = false;
  std::vector<Scalar> parameters_;
};

} // namespace inlay::lua

#endif
