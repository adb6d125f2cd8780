// Runs the ball of a module ten times a second, and reloads the module whenever it is rebuilt.
#include <inlay/module.h>

#include <chrono>
#include <iostream>
#include <thread>

static void reload(const inlay::Module& module) {
  const auto changes = module.reload();
  if (!changes) {
    std::cout << changes.error().message() << '\n'; // The old code goes on.
    return;
  }
  std::cout << "reloaded\n";
  for (const inlay::ModuleChange& change : *changes)
    if (change.kind() == inlay::ModuleChange::Kind::Layout)
      std::cout << change.type().name() << " has a new layout\n";
}

int main(int count, char** arguments) {
  const auto module = inlay::load_module(count > 1 ? arguments[1] : "ball.so");
  const auto made =
      module.and_then([](auto&) { return inlay::new_object(*inlay::find_class("Ball")); });
  if (!made) {
    std::cerr << made.error().message() << "\nusage: live [path/to/ball.so]\n";
    return 1;
  }
  // A reload moves the object, and a `Root` follows it.
  const inlay::Root<inlay::Object> ball = *made;
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
    if (module->has_changed())
      reload(*module);
    const auto picture = inlay::call<std::string>(*ball, "step");
    std::cout << (picture ? *picture : picture.error().message()) << '\n' << std::flush;
  }
}
