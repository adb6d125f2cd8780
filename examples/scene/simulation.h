// The running game: its module, its script, its config and its world.
#ifndef SIMULATION_H
#define SIMULATION_H

#include "engine.h"

#include <inlay/lua.h>
#include <inlay/module.h>

#include <filesystem>
#include <optional>

struct Files {
  std::filesystem::path game;
  std::filesystem::path script;
  std::filesystem::path default_config;
  std::filesystem::path user_config = "user.ini";
  std::filesystem::path save = "scene.json";
};

class Simulation {
public:
  explicit Simulation(Files files) : files_(std::move(files)) {}

  /// Loads the game, the script and the config, and makes a world. The rest needs this first.
  inlay::Result<void> start();
  void step(float seconds);

  /// Whether the module or the script has been written since it was last read.
  bool has_changed() const;
  /// After an error the old code goes on.
  inlay::Result<void> reload();

  inlay::Result<void> save() const;
  /// Replaces the world with the saved one. An error changes nothing.
  inlay::Result<void> load();
  inlay::Result<void> save_config() const;

  /// A reload or a load replaces objects, so keep no pointer across one.
  engine::World& world() const { return *world_; }
  /// Hears of the errors in the script's overrides.
  inlay::Delegate<void(const inlay::Error&)>& script_errors() const;

private:
  inlay::Result<void> run_script();
  inlay::Result<void> make_world();
  std::filesystem::file_time_type script_time() const;

  Files files_;
  std::optional<inlay::Module> game_;
  inlay::lua::State lua_;
  std::filesystem::file_time_type script_read_;
  inlay::Root<engine::World> world_;
};

#endif
