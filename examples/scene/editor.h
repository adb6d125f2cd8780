// What the window shows: buttons, a list of the actors, a map and the inspector.
#ifndef EDITOR_H
#define EDITOR_H

#include "simulation.h"

#include <inlay/imgui.h>

class Editor {
public:
  /// `simulation` has been started, and outlives this.
  explicit Editor(Simulation& simulation);
  ~Editor();

  /// Reloads what has changed, steps the world, and fills the current Dear ImGui window.
  void frame();

private:
  void draw_buttons();
  void draw_list();
  void draw_entry(const char* label, inlay::Object& object);
  void draw_map();
  void report(const char* success, const inlay::Result<void>& result);

  Simulation& simulation_;
  inlay::Connection script_errors_;
  inlay::Inspector inspector_;
  inlay::Weak<inlay::Object> selected_; ///< Unlike a pointer, it follows a reload.
  std::string status_ = "Edit game.cpp and build again, or edit scout.lua.";
  bool is_paused_ = false;
};

#endif
