// Opens a window, and inspects a knight in it.
#include "knight.h"
#include "window.h"

#include <inlay/imgui.h>

static inlay::Root<Knight> make_knight() {
  Knight* knight = *inlay::new_object<Knight>(nullptr, "Gawain");
  knight->title = "Knight of the Round Table";
  knight->position = {.x = 12.5F, .y = 0, .z = -3};
  knight->mount = *inlay::new_object<Horse>(knight, "Gringolet");
  knight->health = 72;
  knight->weapons.push_back(std::make_unique<Sword>());
  knight->weapons.push_back(std::make_unique<Bow>());
  knight->supplies = {{"arrows", 20}, {"bread", 2}};
  return knight;
}

int main() {
  inlay::initialize().value();
  const inlay::Root<Knight> knight = make_knight();
  return run_window("Inspector", 520, 620, [&] { inlay::inspect(*knight); });
}
