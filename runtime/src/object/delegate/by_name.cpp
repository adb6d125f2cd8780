// Bindings to a function that is given by its name.
#include "object/delegate/receivers.h"
#include "object/delegate/relay.h"
#include "object/heap/heap.h"
#include "reflect/support/message.h"
#include "reflect/support/snapshot.h"
#include "reflect/value/member_lookup.h"

#include <algorithm>

namespace inlay {
namespace detail {
namespace {

struct NamedCallable : Callable {
  NamedCallable(const Function& signature, const Function& target, bool is_multi)
      : Callable{.call = run, .destroy = free, .function = {key_of(&target)}}, signature(signature),
        target(target), is_multi(is_multi) {}

  static bool run(Callable& callable, Object* receiver, void* const* arguments, void* result) {
    const auto& self = static_cast<NamedCallable&>(callable);
    const Result<void> called = relay(self.signature, self.target, node_of(*receiver).place(),
                                      arguments, result, !self.is_multi);
    if (!called)
      report(join({"a delegate cannot call ", self.target, ": ", called.error()}));
    return called.has_value();
  }
  static void free(Callable& callable) { delete static_cast<NamedCallable*>(&callable); }

  const Function& signature;
  const Function& target;
  bool is_multi;
};

/// The overload of `name` that can take the calls of `signature`: exactly, if one does.
Result<const Function&> choose_receiver(const Function& signature, Place object,
                                        std::string_view name, bool is_multi) {
  const Overloads* overloads = find_functions_in(object, name);
  if (!overloads)
    return no_such_function(object, name);
  const std::vector<Passed> wanted = signature_of(signature);
  std::vector<const Function*> fitting;
  Result<void> last;
  for (const Function* function : overloads->functions) {
    std::vector<Passed> offered = signature_of(*function);
    while (offered.size() > wanted.size() &&
           function->parameters()[offered.size() - 2].has_default())
      offered.pop_back();
    last = check_relay(wanted, offered, !is_multi);
    if (!last)
      continue;
    if (std::ranges::equal(std::span(wanted).subspan(1), std::span(offered).subspan(1), {},
                           &Passed::type, &Passed::type))
      return *function;
    fitting.push_back(function);
  }
  if (fitting.size() == 1)
    return *fitting.front();
  if (overloads->functions.size() == 1)
    return last.error();
  return fail({fitting.empty() ? "none" : "more than one", " of its overloads fits"});
}

Result<DelegateBase&> delegate_in(const Ref& value) {
  if (value.type().kind() != Kind::Delegate)
    return fail({value.type(), " is not a delegate"});
  return *static_cast<DelegateBase*>(value.address());
}

} // namespace

Result<Connection> DelegateBase::add(const Type& own_type, Object* object, Text name) {
  const auto refuse = [&](const Error& cause) {
    return fail({"cannot bind ", quoted(name), " to a ", own_type, ": ", cause});
  };
  if (!object || object->is_destroyed())
    return refuse(Error(object ? "its object has been destroyed" : "its object is null"));
  const Function& signature = *delegate_signature(own_type);
  const bool is_multi = has_flag(own_type, abi::TypeFlag::Multi);
  const Result<const Function&> target =
      choose_receiver(signature, node_of(*object).place(), name, is_multi);
  if (!target)
    return refuse(target.error());
  return add(*new NamedCallable(signature, *target, is_multi), object, /*has_object=*/true,
             is_multi);
}

} // namespace detail

using namespace detail;

Result<Connection> bind_delegate(const Ref& delegate, Object* receiver, Text function) {
  return delegate_in(delegate).and_then([&](DelegateBase& base) -> Result<Connection> {
    if (delegate.is_const())
      return fail({"cannot bind ", quoted(function), ": the delegate is const"});
    return DelegateInternals::add(base, delegate.type(), receiver, function);
  });
}

Result<Snapshot<Span<DelegateBinding>>> delegate_bindings(const Ref& delegate) {
  return delegate_in(delegate).transform([](const DelegateBase& base) {
    std::vector<DelegateBinding> found;
    for (const Receiver& receiver : DelegateInternals::receivers(base)) {
      const bool is_named = receiver.callable->call == NamedCallable::run;
      if (receiver.life.cell())
        found.push_back(
            {receiver.life.object(),
             is_named ? &static_cast<NamedCallable*>(receiver.callable)->target : nullptr,
             receiver.id});
    }
    return snapshot_of<Span<DelegateBinding>>(found);
  });
}

} // namespace inlay
