#include "lua/script/function.h"

#include "lua/call/callee.h"
#include "lua/script/class.h"
#include "lua/value/convert.h"
#include "lua/value/push.h"

#include <algorithm>
#include <alloca.h>
#include <cstdio>

namespace inlay::lua {
namespace {

/// Runs in a protected frame, whose first value is the function.
class Invocation {
public:
  Invocation(lua_State* state, Context& context, const ScriptCall& call, Value& result)
      : state_(state), context_(context), call_(call), result_(result) {}

  void run() {
    const std::size_t count = call_.arguments.size();
    reserve_stack(state_, (3 * static_cast<int>(count)) + LUA_MINSTACK);
    const std::span loans(static_cast<Handle**>(alloca(sizeof(Handle*) * (count + 1))), count);
    if (call_.self)
      push_object(state_, context_, call_.self);
    int results = !call_.result.is<void>();
    for (std::size_t index = 0; index < count; ++index) {
      const Parameter* parameter = parameter_at(index);
      const bool is_passed = !parameter || parameter->direction() != Direction::Out;
      const bool is_by_value = parameter && parameter->passing() == Passing::Value;
      loans[index] = is_passed
                         ? push_argument(state_, context_, call_.arguments[index], is_by_value)
                         : nullptr;
      results += is_output(index);
    }

    // The originals stay, to keep the loans' memory until they have been ended.
    const int top = lua_gettop(state_);
    for (int index = 1; index <= top; ++index)
      lua_pushvalue(state_, index);
    if (!call_and_read(top, results, loans))
      lua_error(state_);
  }

  /// They start at that index.
  void read_results(int at) const {
    explaining([&] { return describe_result(); }, [&] { convert_results(at); });
  }

private:
  const Parameter* parameter_at(std::size_t index) const {
    return call_.signature ? &call_.signature->parameters()[index] : nullptr;
  }

  bool is_output(std::size_t index) const {
    const Parameter* parameter = parameter_at(index);
    return parameter && parameter->direction() != Direction::In &&
           is_returned(*parameter, context_.info(parameter->type()));
  }

  bool call_and_read(int top, int results, std::span<Handle*> loans) const {
    const struct Lender {
      ~Lender() {
        for (Handle* loan : loans)
          if (loan)
            release(*loan);
      }
      std::span<Handle*> loans;
    } lender{loans};
    Uses uses(context_);
    for (std::size_t index = 0; index < loans.size(); ++index)
      if (loans[index] || is_output(index))
        uses.add(target_of(call_.arguments[index]));
    if (!call_traced(state_, top - 1, results))
      return false;
    read_results(top + 1);
    return true;
  }

  /// The argument, or what it points to.
  static Ref target_of(const Ref& argument) {
    const bool is_pointer =
        argument.type().kind() == Kind::Pointer && argument.type().ownership() == Ownership::None;
    return is_pointer ? check(Container::of(argument)).at(0).value_or(argument) : argument;
  }

  void convert_results(int at) const {
    if (!call_.result.is<void>())
      result_ = convert(state_, context_, at++, call_.result);
    for (std::size_t index = 0; index < call_.arguments.size(); ++index) {
      if (!is_output(index) || lua_isnil(state_, at++))
        continue;
      const Ref& argument = call_.arguments[index];
      const bool is_pointer = parameter_at(index)->passing() != Passing::Reference;
      if (is_pointer && check(Container::of(argument)).empty())
        continue;
      const Ref target = is_pointer ? target_of(argument) : argument;
      check(target.set(convert(state_, context_, at - 1, target.type()).ref().moved()));
    }
  }

  std::string describe_result() const {
    lua_Debug function;
    lua_pushvalue(state_, 1);
    lua_getinfo(state_, ">S", &function);
    return join({function.short_src,
                 function.linedefined > 0 ? join({":", function.linedefined}) : "",
                 ": bad result"});
  }

  lua_State* state_;
  Context& context_;
  const ScriptCall& call_;
  Value& result_;
};

/// Pushes a function and its arguments, if that takes no allocation and nothing can be written
/// back.
bool push_without_allocating(lua_State* state, Context& context, int function,
                             const Handler::Call& call) {
  const int top = lua_gettop(state);
  lua_pushcfunction(state, add_traceback);
  push_registered(state, function);
  const auto push = [&](const Ref& argument) {
    return argument.is_const() &&
           push_scalar(state, scalar_of(argument.type()), argument.address());
  };
  if ((!call.self || push_known_object(state, context, call.self)) &&
      std::ranges::all_of(call.arguments, push))
    return true;
  return lua_settop(state, top), false;
}

/// Makes the call that has been pushed so, which needs only one protected frame.
Result<Value> call_pushed(lua_State* state, Context& context, int function,
                          const Handler::Call& call) {
  const Type& type = call.signature.result_type();
  const int count = static_cast<int>(call.arguments.size()) + (call.self != nullptr);
  const bool is_called = lua_pcall(state, count, 1, -2 - count) == LUA_OK;
  Result<Value> result = Value();
  std::uint64_t word = 0;
  if (!is_called) {
    result = error_on_top(state);
  } else if (type.kind() != Kind::Enum && read_scalar(state, -1, scalar_of(type), nullptr, &word)) {
    result = Value::of(Ref(static_cast<void*>(&word), type));
  } else if (!type.is<void>()) {
    push_registered(state, function);
    lua_pushvalue(state, -2);
    const ScriptCall returned{.result = type};
    if (const Result<void> read = protect(
            state, [&] { Invocation(state, context, returned, *result).read_results(2); }, 2);
        !read)
      result = read.error();
  }
  lua_pop(state, 2);
  return result;
}

class Receiver : public Handler {
public:
  /// With a `method`, `function` only stands for the state.
  explicit Receiver(Reference function, std::string_view method = {})
      : function_(std::move(function)), method_(method) {}

  bool is_expired() const override { return !function_.context(); }

  Result<Value> call(const Call& call) override {
    Context* context = function_.context();
    if (!context)
      return Error("its Lua state has been closed");
    const int function = method_.empty()
                             ? function_.slot()
                             : find_script_method(*context, call.self->get_class(), method_);
    Result<Value> result = function == LUA_NOREF ? call.self->get_class().no_such_member(method_)
                                                 : call_script(*context, function, call);
    if (!result)
      report(*context, Error(join({"a receiver of a ", *call.signature.owner(),
                                   " failed: ", result.error().what()})));
    return result;
  }

private:
  Reference function_;
  std::string method_;
};

Connection bind_receiver(const Ref& delegate, Object* object, Reference function,
                         std::string_view method = {}) {
  check_result(*delegate_signature(delegate.type()));
  return check(
      bind_delegate(delegate, object, std::make_unique<Receiver>(std::move(function), method)));
}

} // namespace

Result<Value> call_script(lua_State* state, Context& context, const ScriptCall& call) {
  Value result;
  const Result<void> called =
      protect(state, [&] { Invocation(state, context, call, result).run(); }, /*arguments=*/1);
  return called ? Result<Value>(std::move(result)) : called.error();
}

Result<Value> call_script(Context& context, int function, const Handler::Call& call,
                          const Function* event) {
  lua_State* state = context.main_thread();
  if (!lua_checkstack(state, static_cast<int>(call.arguments.size()) + 8))
    return Error("Lua's stack is full");
  const struct Restorer {
    ~Restorer() { context.overriding = outer; }
    Context& context;
    Overriding outer;
  } restorer{context, std::exchange(context.overriding, {event, call.replaced})};
  if (push_without_allocating(state, context, function, call))
    return call_pushed(state, context, function, call);
  push_registered(state, function);
  const Function& signature = event ? *event : call.signature;
  return call_script(state, context,
                     {call.self, call.arguments, &signature, signature.result_type()});
}

void report(Context& context, const Error& error) {
  if (context.errors.is_bound())
    context.errors.broadcast(error);
  else
    std::fprintf(stderr, "inlay: %s\n", error.what());
}

void check_result(const Function& signature) {
  if (signature.result_passing() != Passing::Value)
    fail({"a script cannot return a reference to a ", signature.result_type()});
}

Connection bind_function(lua_State* state, Context& context, int index, const Ref& delegate,
                         Object* receiver) {
  return bind_receiver(delegate, receiver, Reference(state, context, index));
}

Connection bind_method(Context& context, std::string_view name, const Ref& delegate,
                       Object& receiver) {
  if (find_script_method(context, receiver.get_class(), name) == LUA_NOREF)
    fail(receiver.get_class().no_such_member(name));
  return bind_receiver(delegate, &receiver, Reference(context), name);
}

} // namespace inlay::lua
