// The game, in a module. Edit this while `scene` runs, and build again: change the code or a
// default, or add a member.
#include "engine.h"

#include <cmath>

namespace game {

using engine::Actor;
using engine::Color;

/// Moves its actor in a circle around another.
class Orbit : public engine::Component {
public:
  void update(Actor& owner, float seconds) override {
    if (!center)
      return;
    angle += speed * seconds;
    owner.position = {center->position.x + (distance * std::cos(angle)),
                      center->position.y + (distance * std::sin(angle))};
  }

  Actor* center = nullptr;
  INLAY(Units = m, ClampMin = 0, ClampMax = 12) float distance = 5;
  INLAY(Units = "rad/s", ClampMin = -3, ClampMax = 3) float speed = 0.5F;
  float angle = 0;
};

/// Flies where it is told to. scout.lua derives from it.
class INLAY(Config = Scene) Ship : public Actor {
public:
  /// Returns whether it has arrived.
  INLAY(Hidden) bool fly_to(const Actor& goal, float seconds) {
    const float x = goal.position.x - position.x;
    const float y = goal.position.y - position.y;
    const float distance = std::hypot(x, y);
    if (distance <= goal.radius + radius)
      return true;
    const float part = std::fmin(speed * seconds / distance, 1.0F);
    position = {position.x + (x * part), position.y + (y * part)};
    return false;
  }

  INLAY(Config, Units = "m/s", ClampMin = 0, ClampMax = 20) float speed = 1;
};

static Actor* add_body(engine::World& world, const char* name, Color color, float radius) {
  Actor* body = world.spawn(inlay::Subclass<Actor>::of(), name);
  body->color = color;
  body->radius = radius;
  return body;
}

static void set_in_orbit(Actor* body, Actor* center, float distance, float speed) {
  auto* orbit = inlay::cast<Orbit>(body->add_component(inlay::Subclass<Orbit>::of()));
  orbit->center = center;
  orbit->distance = distance;
  orbit->speed = speed;
}

/// Fills an empty world. The program calls this by its name.
INLAY() void populate(engine::World& world) {
  Actor* sun = add_body(world, "Sun", Color::Yellow, 1.5F);
  Actor* earth = add_body(world, "Earth", Color::Blue, 0.6F);
  set_in_orbit(earth, sun, 6, 0.4F);
  set_in_orbit(add_body(world, "Moon", Color::White, 0.2F), earth, 1.4F, 1.5F);
  set_in_orbit(add_body(world, "Mars", Color::Red, 0.45F), sun, 10, -0.25F);
}

} // namespace game
