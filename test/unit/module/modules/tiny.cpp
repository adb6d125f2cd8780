// Version 1 is a small module, and 3 is the same again. The others cannot be loaded.
#include "../host.h"

#include <stdexcept>

class Tiny : public inlay::Object {
public:
  Tiny();
  std::string text = "a text that is too long for a small string";
#if V == 2
  int clash;
#endif

  INLAY() int answer() const;
};

Tiny::Tiny() {
  if (V == 4)
    throw std::runtime_error("no default");
}

#if V == 5
int undefined_function();
INLAY() int call_undefined() { return undefined_function(); }
#endif

// A global constructor may use the module's own types. This one runs before `ready` is set.
static const bool has_own_type = inlay::type_of<Tiny>().find_property("text") != nullptr;
static const std::string ready = "forty-two";

int Tiny::answer() const { return has_own_type ? static_cast<int>(ready.size()) : 0; }

static inlay::Root<Tiny> singleton;

void inlay_module_startup(inlay::Occasion /*occasion*/) {
  if (host::fails("startup"))
    throw std::runtime_error("not today");
  singleton = *inlay::new_object<Tiny>();
  host::ticks().bind([](int /*amount*/) { host::log("tiny"); });
}
