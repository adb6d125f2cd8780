// Calls through a handle, and creation, which may call a constructor.
#include "reflect/call/invoke.h"
#include "reflect/call/overloads.h"
#include "reflect/link/dynamic_type.h"
#include "reflect/support/message.h"
#include "reflect/value/temporary.h"

namespace inlay {

using namespace detail;

Result<void> Function::invoke(Span<Ref> arguments, Destination out) const {
  catch_up();
  const Overloads* overloads = state_.overload_scope ? overloads_of(*this) : nullptr;
  Result<void> result = overloads ? invoke_best(*overloads, nullptr, arguments, out)
                                  : invoke_one(*this, nullptr, arguments, out);
  if (result) [[likely]]
    return result;
  return fail(
      {"cannot call ", *this, owner() ? join({" of ", *owner()}) : "", ": ", result.error()});
}

static Result<void> create_in(void* storage, const Type& type, Span<Ref> arguments) {
  if (arguments.empty() && type.can_construct())
    return emplace_value(storage, type, [&](void* at) { return construct_default(type, at); });

  // A copy needs no marked constructor, nor does a conversion to anything but a class.
  const Overloads& constructors = part<Functions>(type).constructors;
  const bool is_conversion =
      arguments.size() == 1 && (type.kind() != Kind::Record || &arguments[0].type() == &type);
  if (is_conversion)
    return emplace_value(storage, type, [&](void* at) {
      return convert(type, at, arguments[0].place(), Use::Store);
    });
  if (has_flag(type, abi::TypeFlag::Abstract) ||
      (arguments.empty() && constructors.functions.empty()))
    return construct_default(type, nullptr); // This fails, and says why.
  if (constructors.functions.empty())
    return fail({"it has no marked constructor"});
  return invoke_best(constructors, nullptr, arguments, {nullptr, storage, Passing::Value});
}

Result<Value> Type::create_from(Span<Ref> arguments) const {
  return Result<Value>(Fill(), [&](void* storage) {
    Result<void> result = create_in(storage, *this, arguments);
    return result ? std::move(result) : fail({"cannot create a ", *this, ": ", result.error()});
  });
}

} // namespace inlay
