// Functions, overrides and receivers whose signatures are only known at run time, as a scripting
// language needs them.
#ifndef INLAY_OBJECT_HANDLER_H
#define INLAY_OBJECT_HANDLER_H

#include <inlay/object/class_builder.h>
#include <inlay/object/delegate.h>

#include <memory>

namespace inlay {

/// A result or a parameter: its type, and how it is passed.
using Passed = detail::Passed;

/// Code that takes the arguments of any signature.
class Handler {
public:
  struct Call {
    Object* self; ///< Null for a binding that has no receiver.
    const Function& signature;
    /// Only what is passed by a reference that is not const can be changed.
    Span<Ref> arguments;
    const Replaced* replaced; ///< Null unless this overrides an event.
  };

  virtual ~Handler() = default;
  /// The result is converted to that of the signature. An empty `Value` stands for its default.
  virtual Result<Value> call(const Call& call) = 0;
  /// What the runtime calls, with no `call.arguments` yet: each of `arguments` is the address of
  /// one. It constructs the result at `result`, unless that is null. Override it as a short cut for
  /// the signatures that need no `Ref` and no `Value`, and leave the others to this, which uses
  /// `call`.
  virtual Result<void> call_in_place(const Call& call, void* const* arguments, void* result) {
    return call_with_refs(call, arguments, result);
  }
  /// See `unbind_expired_handlers`. This must not use any delegate or object.
  virtual bool is_expired() const { return false; }

private:
  INLAY_API Result<void> call_with_refs(Call full, void* const* addresses, void* result);
};

namespace detail {

/// Each takes over `handler`, also if it fails.
struct Handlers {
  INLAY_API static void add(ClassBuilder& builder, Text name, Span<Passed> signature,
                            Handler* handler);
  INLAY_API static void add(ClassBuilder& builder, const Function& event, Handler* handler);
  INLAY_API static Result<Connection> bind(const Ref& delegate, Object* receiver, Handler* handler);
};

} // namespace detail

/// As `ClassBuilder::function`. `signature` is the result, and then the parameters.
inline void add_function(ClassBuilder& builder, Text name, Span<Passed> signature,
                         std::unique_ptr<Handler> handler) {
  detail::Handlers::add(builder, name, signature, handler.release());
}

/// As `ClassBuilder::override_event`, for one overload.
inline void override_event(ClassBuilder& builder, const Function& event,
                           std::unique_ptr<Handler> handler) {
  detail::Handlers::add(builder, event, handler.release());
}

/// Binds `handler` for as long as `receiver` lives, or if that is null until it is unbound. If it
/// gives an error, a `Callback` fails, and a broadcast goes on.
inline Result<Connection> bind_delegate(const Ref& delegate, Object* receiver,
                                        std::unique_ptr<Handler> handler) {
  return detail::Handlers::bind(delegate, receiver, handler.release());
}

/// Unbinds each handler that `is_expired` from every delegate, and destroys it.
INLAY_API void unbind_expired_handlers();

} // namespace inlay

#endif
