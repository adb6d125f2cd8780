// Starts, steps, reloads, saves and loads the game.
#include "simulation.h"

#include <inlay/config.h>
#include <inlay/json.h>

inlay::Result<void> Simulation::start() {
  // The script derives from a class of the module, and config applies to the classes of both.
  return inlay::load_module(files_.game.native())
      .and_then([&](const inlay::Module& game) {
        game_ = game;
        return run_script();
      })
      .and_then(
          [&] { return inlay::load_config("Scene", {files_.default_config, files_.user_config}); })
      .and_then([&] { return make_world(); });
}

inlay::Result<void> Simulation::make_world() {
  world_ = *inlay::new_object<engine::World>();
  const inlay::Function& populate = *inlay::find_function("game::populate");
  return populate.call<void>(*world_).and_then(
      [&] { return inlay::lua::call(lua_, "populate", *world_); });
}

void Simulation::step(float seconds) {
  world_->step(seconds * inlay::default_object<engine::Settings>().time_scale);
  inlay::collect_garbage();
}

std::filesystem::file_time_type Simulation::script_time() const {
  std::error_code ignored; // An editor may remove the file for a moment.
  return std::filesystem::last_write_time(files_.script, ignored);
}

inlay::Result<void> Simulation::run_script() {
  script_read_ = script_time();
  return inlay::lua::run_file(lua_, files_.script.native());
}

bool Simulation::has_changed() const {
  return game_->has_changed() || script_time() != script_read_;
}

inlay::Result<void> Simulation::reload() {
  const auto changes = game_->reload();
  const inlay::Result<void> script = run_script();
  return changes ? script : changes.error();
}

inlay::Result<void> Simulation::save() const { return inlay::save_json(files_.save, *world_); }

inlay::Result<void> Simulation::load() {
  return inlay::load_json<engine::World*>(files_.save).transform([&](engine::World* loaded) {
    inlay::destroy(world_.get());
    world_ = loaded;
  });
}

inlay::Result<void> Simulation::save_config() const {
  return inlay::save_config("Scene", {files_.default_config, files_.user_config});
}

inlay::Delegate<void(const inlay::Error&)>& Simulation::script_errors() const {
  return inlay::lua::errors(lua_);
}
