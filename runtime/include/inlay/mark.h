// The one macro that marks a declaration for reflection. Includes nothing.
#ifndef INLAY_MARK_H
#define INLAY_MARK_H

// The plugin registers the attribute `inlay_plugin` only so that this test can see it. Unlike a
// predefined macro, it is also there under -E.
#if __has_attribute(inlay_plugin)
/// Marks a declaration. The arguments are specifiers: `Key`, `Key = value` or `meta = (list)`.
#define INLAY(...) [[maybe_unused, clang::annotate("inlay", #__VA_ARGS__)]]
#else
#define INLAY(...) [[maybe_unused]]
#endif

namespace inlay {

/// Specialize this for a container or smart pointer that Inlay does not recognise by its shape.
/// Give it one of these sets of static functions; those in brackets are optional.
///
///     a sequence   size(c), at(c, i), [insert(c, i, element), erase(c, i), resize(c, n)]
///     a pointer    get(p), [reset(p, raw)], which takes ownership
///     a wrapper    contents(w), a reference to a container that Inlay does recognise
template <class T> struct Adapter;

} // namespace inlay

#endif
