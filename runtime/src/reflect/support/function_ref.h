// A callable that is only borrowed.
#ifndef INLAY_SRC_REFLECT_SUPPORT_FUNCTION_REF_H
#define INLAY_SRC_REFLECT_SUPPORT_FUNCTION_REF_H

namespace inlay::detail {

template <class Signature> class FunctionRef;

template <class R, class... Args> class FunctionRef<R(Args...)> {
public:
  template <class F>
  FunctionRef(const F& callable)
      : callable_(&callable), call_([](const void* target, Args... arguments) -> R {
          return (*static_cast<const F*>(target))(arguments...);
        }) {}

  R operator()(Args... arguments) const { return call_(callable_, arguments...); }

private:
  const void* callable_;
  R (*call_)(const void*, Args...);
};

} // namespace inlay::detail

#endif
