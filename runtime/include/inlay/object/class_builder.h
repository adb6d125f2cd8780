// Classes that are made at run time.
#ifndef INLAY_OBJECT_CLASS_BUILDER_H
#define INLAY_OBJECT_CLASS_BUILDER_H

#include <inlay/object/object.h>
#include <inlay/reflect/function.h>

namespace inlay {
namespace detail {

struct Override;
struct Draft;
struct Handlers;

} // namespace detail

/// What an override of an event has replaced: an earlier override, or else the event's own body.
class Replaced {
public:
  Replaced(Object& self, const detail::Override& current) : self_(&self), current_(&current) {}

  template <class R, class... Args> Result<R> call(Args&&... arguments) const {
    const Ref refs[] = {Argument(std::forward<Args>(arguments))..., {}};
    return detail::receive<R>(
        [&](detail::Destination out) { return invoke({refs, sizeof...(Args)}, out); });
  }
  /// The same, for a caller that learns the types at run time.
  Result<Value> invoke(Span<Ref> arguments) const {
    return detail::receive<Value>([&](detail::Destination out) { return invoke(arguments, out); });
  }

private:
  INLAY_API Result<void> invoke(Span<Ref> arguments, detail::Destination out) const;

  Object* self_;
  const detail::Override* current_;
};

namespace detail {

/// What the override that this thread is entering has replaced.
INLAY_API Replaced current_replaced();

/// A callable whose first parameter is its object.
struct Closure {
  void* state;
  void (*destroy)(void* state);
  FunctionBody* body; ///< Its `self` is an `Object`.
  const Type* self;
  bool takes_replaced;
  Span<Passed> signature; ///< Its result, and then its other parameters.
};

template <class T> Passed passed() {
  using Bare = std::remove_reference_t<T>;
  return {&type_for<std::remove_cv_t<Bare>>(), !std::is_reference_v<T> ? Passing::Value
                                               : std::is_const_v<Bare> ? Passing::ConstReference
                                               : std::is_lvalue_reference_v<T>
                                                   ? Passing::Reference
                                                   : Passing::RvalueReference};
}

template <class F, bool TakesReplaced, class R, class Self, class... Args> struct ClosureOf {
  static_assert(!std::is_reference_v<R>, "a function that is made at run time returns a value");

  template <class Use> static void make(F callable, Use use) {
    const Passed signature[] = {passed<R>(), passed<Args>()...};
    use(Closure{new F(std::move(callable)), [](void* state) { delete static_cast<F*>(state); },
                body, &type_for<std::remove_cv_t<Self>>(), TakesReplaced, signature});
  }

  static Result<void> body(void* state, void* object, void* const* arguments, void* result) {
    Self& self = *convert_pointer<Self>(static_cast<Object*>(object));
    const auto call = [&]<std::size_t... Index>(std::index_sequence<Index...>, auto... first) -> R {
      return (*static_cast<F*>(state))(
          self, first...,
          static_cast<Args&&>(*static_cast<std::remove_reference_t<Args>*>(arguments[Index]))...);
    };
    const auto run = [&]() -> R {
      if constexpr (TakesReplaced)
        return call(std::index_sequence_for<Args...>(), current_replaced());
      else
        return call(std::index_sequence_for<Args...>());
    };
    if constexpr (std::is_void_v<R>)
      run();
    else
      ::new (result) R(run());
    return {};
  }
};

// Only their result types are used.
template <class F, class R, class Self, class... Args>
ClosureOf<F, false, R, Self, Args...> closure_of(R (*)(Self&, Args...));
template <class F, class R, class Self, class... Args>
ClosureOf<F, true, R, Self, Args...> closure_of(R (*)(Self&, Replaced, Args...));
template <class F, class R, class... Args>
auto closure_of(R (F::*)(Args...) const)
    -> decltype(closure_of<F>(static_cast<R (*)(Args...)>(nullptr)));
template <class F, class R, class... Args>
auto closure_of(R (F::*)(Args...)) -> decltype(closure_of<F>(static_cast<R (*)(Args...)>(nullptr)));

template <class F, class Use> void make_closure(F callable, Use use) {
  if constexpr (std::is_pointer_v<F>)
    decltype(closure_of<F>(callable))::make(callable, use);
  else
    decltype(closure_of<F>(&F::operator()))::make(std::move(callable), use);
}

} // namespace detail

/// Derives a class from an `Object` class, native or itself made at run time. Mistakes are reported
/// by `build`. The class then lasts for ever, in the package `Transient`.
class ClassBuilder {
public:
  INLAY_API ClassBuilder(Text name, const Class& base);
  INLAY_API ~ClassBuilder();
  ClassBuilder(const ClassBuilder&) = delete;
  ClassBuilder& operator=(const ClassBuilder&) = delete;

  /// Each object starts with a copy of `initial`, which is converted to `type`.
  INLAY_API ClassBuilder& property(Text name, const Type& type, const Argument& initial = Ref());
  template <class T> ClassBuilder& property(Text name, const Argument& initial = Ref()) {
    return property(name, detail::type_for<T>(), initial);
  }

  /// `body` takes a reference to the object, and then the function's own parameters.
  template <class F> ClassBuilder& function(Text name, F body) {
    detail::make_closure(std::move(body),
                         [&](const detail::Closure& made) { add(name, made, false); });
    return *this;
  }

  /// Likewise, for an `Event` of a base or an interface. After the object, `body` may take a
  /// `Replaced`, by value.
  template <class F> ClassBuilder& override_event(Text name, F body) {
    detail::make_closure(std::move(body),
                         [&](const detail::Closure& made) { add(name, made, true); });
    return *this;
  }

  /// Adds an `Interface`, which must be default-constructible, as a base.
  INLAY_API ClassBuilder& implement(const Class& interface_type);

  /// Adds a specifier to the last property or function, or before any of those to the class.
  INLAY_API ClassBuilder& meta(Text key, Text value = "true");

  /// An error leaves nothing behind. A builder builds once.
  INLAY_API Result<const Class&> build();

private:
  friend detail::Handlers;

  INLAY_API void add(Text name, const detail::Closure& closure, bool is_override);

  detail::Draft* draft_;
};

/// What `ClassBuilder::property` was given for the property `name` of `type`, as reloads have left
/// it; or a `Ref` to nothing.
INLAY_API Ref initial_value(const Class& type, Text name);

} // namespace inlay

#endif
