// Overrides of events, and the functions that are made from closures.
#ifndef INLAY_SRC_OBJECT_CLASS_EVENTS_H
#define INLAY_SRC_OBJECT_CLASS_EVENTS_H

#include "object/class/state.h"

#include <inlay/object/class_builder.h>

namespace inlay::detail {

/// The code of a function of a class that was made at run time. It is never freed.
struct Override {
  void* closure;
  void (*destroy)(void* closure);
  FunctionBody* body;
  const Function* function = nullptr; ///< Calls `run`.
  const Function* event = nullptr;    ///< Null for a function that overrides nothing.
  const Override* replaced = nullptr;

  static FunctionBody run;
};

/// The one that this thread is entering.
const Override& current_override();

/// Makes the objects of a class call `override` for its event. Needs the registry's lock, and a
/// class that has no objects yet.
void install(ClassState& state, Override& override);

} // namespace inlay::detail

#endif
