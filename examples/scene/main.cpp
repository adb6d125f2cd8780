// Runs the scene in a window or, with --headless, for ten of its seconds and prints its save.
#include "editor.h"
#include "window.h"

#include <inlay/json.h>

#include <iostream>

static int fail(const inlay::Error& error) {
  std::cerr << error.message() << '\n';
  return 1;
}

static int run_headless(Simulation& simulation) {
  for (int step = 0; step < 600; ++step)
    simulation.step(1.0F / 60);
  const inlay::Result<std::string> json = inlay::to_indented_json(simulation.world());
  if (!json)
    return fail(json.error());
  std::cout << *json << '\n';
  return 0;
}

int main(int count, char** arguments) {
  const bool is_headless = count == 2 && std::string_view(arguments[1]) == "--headless";
  if (count > 1 && !is_headless) {
    std::cerr << "usage: scene [--headless]\n";
    return 2;
  }

  Simulation simulation({.game = SCENE_GAME,
                         .script = SCENE_SOURCES "/scout.lua",
                         .default_config = SCENE_SOURCES "/default.ini"});
  if (const inlay::Result<void> started = simulation.start(); !started)
    return fail(started.error());
  if (is_headless)
    return run_headless(simulation);

  Editor editor(simulation);
  return run_window("Scene", 1200, 600, [&] { editor.frame(); });
}
