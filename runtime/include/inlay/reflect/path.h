// Get, set and call by path.
//
// A path is a chain of `.name` and `[index]`, as in `items[2].tags["a"]`. It passes through
// pointers, optionals and variants by itself, and can end in what one holds with `[0]`.
// `Base::name` reaches a member that a derived class
// hides. An index is a position, or the key of a map or set: a string in quotes, a number or an
// enumerator.
#ifndef INLAY_REFLECT_PATH_H
#define INLAY_REFLECT_PATH_H

#include <inlay/reflect/range.h>
#include <inlay/reflect/value.h>

namespace inlay {
namespace detail {

INLAY_API Result<void> read_path(const Ref& object, Text path, const Destination& out);
INLAY_API Result<void> call_path(const Ref& object, Text path, Span<Ref> arguments,
                                 const Destination& out);

} // namespace detail

/// The value at `path`, converted to `T` if nothing is lost. `T` may also be a reference, or
/// `Value`.
template <class T> Result<T> get(const Argument& object, Text path) {
  return detail::receive<T>(
      [&](detail::Destination out) { return detail::read_path(object, path, out); });
}

/// Stores `value` at `path`, converted if nothing is lost, through any setters on the way.
INLAY_API Result<void> set(const Argument& object, Text path, const Argument& value);

/// Calls the function that `path` ends in, chosen among its overloads. `R` may also be a reference
/// or `Value`, and `void` drops any result.
template <class R, class... Args>
Result<R> call(const Argument& object, Text path, Args&&... arguments) {
  const Ref refs[] = {Argument(std::forward<Args>(arguments))..., {}};
  return detail::receive<R>([&](detail::Destination out) {
    return detail::call_path(object, path, {refs, sizeof...(Args)}, out);
  });
}

/// The same, for a caller that learns the types at run time.
inline Result<Value> invoke(const Argument& object, Text path, Span<Ref> arguments) {
  return detail::receive<Value>(
      [&](detail::Destination out) { return detail::call_path(object, path, arguments, out); });
}

} // namespace inlay

#endif
