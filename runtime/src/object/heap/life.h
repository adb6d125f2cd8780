// The start and the end of an object's life.
#ifndef INLAY_SRC_OBJECT_HEAP_LIFE_H
#define INLAY_SRC_OBJECT_HEAP_LIFE_H

#include "object/heap/heap.h"

#include <span>

namespace inlay::detail {

/// `new_object`, with an error that does not name the class.
Result<Object*> construct_object(const Class& type, Outer outer, std::string_view name,
                                 bool is_default);

/// Fails the construction that this thread is in, by an exception. If there is none, it aborts.
[[noreturn]] void fail_construction(const Error& cause);

/// Calls `before_destroy`, unless that has been done.
void tell_of_destruction(Node& node) noexcept;
/// Tells `root` and all that is in it, and ends their lives.
void destroy_tree(Node& root);
/// Runs the destructors of an object whose life has ended, and leaves it hollow.
void destruct(Node& node) noexcept;
/// Ends the lives of all objects of a class whose code has gone, and of what is in them.
void abandon_objects(const Class& native);

} // namespace inlay::detail

#endif
