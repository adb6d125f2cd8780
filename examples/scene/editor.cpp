// Draws the editor, and does what its buttons say.
#include "editor.h"

#include <imgui.h>

Editor::Editor(Simulation& simulation)
    : simulation_(simulation),
      script_errors_(simulation.script_errors().bind(
          [this](const inlay::Error& error) { status_ = error.message(); })) {}

Editor::~Editor() { simulation_.script_errors().unbind(script_errors_); }

void Editor::frame() {
  if (simulation_.has_changed())
    report("Reloaded.", simulation_.reload());
  if (!is_paused_)
    simulation_.step(ImGui::GetIO().DeltaTime);

  draw_buttons();
  if (!selected_)
    selected_ = &simulation_.world();
  const float width = ImGui::GetContentRegionAvail().x;
  if (ImGui::BeginChild("list", {width * 0.09F, 0}, true))
    draw_list();
  ImGui::EndChild();
  ImGui::SameLine();
  if (ImGui::BeginChild("map", {width * 0.42F, 0}, true))
    draw_map();
  ImGui::EndChild();
  ImGui::SameLine();
  if (ImGui::BeginChild("inspector"))
    inspector_.draw(*selected_);
  ImGui::EndChild();
}

void Editor::report(const char* success, const inlay::Result<void>& result) {
  status_ = result ? success : result.error().message();
}

void Editor::draw_buttons() {
  const auto button = [](const char* label) {
    ImGui::SameLine();
    return ImGui::Button(label);
  };
  ImGui::Checkbox("Pause", &is_paused_);
  if (button("Save"))
    report("Saved.", simulation_.save());
  if (button("Load"))
    report("Loaded.", simulation_.load());
  if (button("Save config"))
    report("Saved the config.", simulation_.save_config());
  // A value of the game's in the history, such as a removed item, stands in the way of a reload.
  if (button("Clear history and reload")) {
    inspector_.clear();
    report("Reloaded.", simulation_.reload());
  }
  ImGui::TextWrapped("%s", status_.c_str());
}

void Editor::draw_list() {
  draw_entry("Settings", inlay::default_object<engine::Settings>());
  draw_entry("World", simulation_.world());
  ImGui::Separator();
  for (engine::Actor* actor : simulation_.world().actors)
    if (actor && !actor->is_destroyed())
      draw_entry(std::string(actor->name()).c_str(), *actor);
}

void Editor::draw_entry(const char* label, inlay::Object& object) {
  ImGui::PushID(&object);
  if (ImGui::Selectable(label, selected_.get() == &object))
    selected_ = &object;
  ImGui::PopID();
}

static ImU32 shade_of(engine::Color color) {
  switch (color) {
  case engine::Color::Yellow:
    return IM_COL32(255, 210, 70, 255);
  case engine::Color::Blue:
    return IM_COL32(80, 150, 255, 255);
  case engine::Color::Red:
    return IM_COL32(230, 95, 70, 255);
  case engine::Color::Green:
    return IM_COL32(110, 220, 120, 255);
  default:
    return IM_COL32_WHITE;
  }
}

void Editor::draw_map() {
  const float zoom = inlay::default_object<engine::Settings>().zoom;
  const ImVec2 corner = ImGui::GetWindowPos();
  const ImVec2 size = ImGui::GetWindowSize();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  for (const engine::Actor* actor : simulation_.world().actors) {
    if (!actor)
      continue;
    const ImVec2 center(corner.x + (size.x / 2) + (actor->position.x * zoom),
                        corner.y + (size.y / 2) - (actor->position.y * zoom));
    canvas.AddCircleFilled(center, actor->radius * zoom, shade_of(actor->color));
    if (actor == selected_.get())
      canvas.AddCircle(center, (actor->radius * zoom) + 4, IM_COL32_WHITE);
  }
}
