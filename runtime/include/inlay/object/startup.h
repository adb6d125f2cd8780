// Module start-up: everything at once, in a known order, for programs that want that.
#ifndef INLAY_OBJECT_STARTUP_H
#define INLAY_OBJECT_STARTUP_H

#include <inlay/object/delegate.h>

namespace inlay {

/// Constructs and links all types that have not been through this yet, and makes the default object
/// of each concrete `Object` class: depended-on packages first, bases first, and otherwise by name.
/// It repeats until nothing is pending. The error names every default object that could not be
/// made, each wrong `Within` or `ClassData`, and all that `check_modules` finds. Nothing else needs
/// this to have been called.
INLAY_API Result<void> initialize();

/// One thing that `initialize` has done.
struct StartupEvent {
  enum class Subject : std::uint8_t {
    Package,
    Enum,
    Struct, ///< Any record that is not one of the next.
    Class,  ///< An `Object` class or an interface.
    DefaultObject,
    All, ///< Only ever `Finished`.
  };
  enum class Stage : std::uint8_t { Added, Finished };

  Subject subject;
  Stage stage;
  const inlay::Package* package = nullptr;
  const Type* type = nullptr;
  Object* object = nullptr; ///< A default object that is `Finished`.
};

INLAY_API Delegate<void(const StartupEvent&)>& startup_events();

/// Makes `initialize` print each step, with its time, to standard error. So does the environment
/// variable `INLAY_TRACE=1`.
INLAY_API void set_startup_trace(bool on);

} // namespace inlay

#endif
