// The world, its actors and their components. The program and the game are both compiled against
// these, so a change here needs a restart.
#ifndef ENGINE_H
#define ENGINE_H

#include <inlay/object.h>

#include <string>
#include <vector>

namespace engine {

struct INLAY() Vec2 {
  float x = 0, y = 0;
};

enum class INLAY() Color { White, Yellow, Blue, Red, Green };

/// Only its default object is used.
class INLAY(Config = Scene) Settings : public inlay::Object {
public:
  /// Seconds in the world for each real one.
  INLAY(Config, ClampMin = 0, ClampMax = 4) float time_scale = 1;
  /// Pixels for each metre.
  INLAY(Config, ClampMin = 5, ClampMax = 60) float zoom = 20;
};

class Actor;

/// A piece of behaviour, which lives in its actor.
class Component : public inlay::Object {
public:
  virtual void update(Actor& owner, float seconds) = 0;

  bool enabled = true;
};

/// Something in the world.
class Actor : public inlay::Object {
public:
  /// Runs in each step, after the components. A script may override it.
  INLAY(Event, Hidden) void tick(float seconds);
  /// Returns the new component, or null if the class is abstract.
  INLAY() Component* add_component(inlay::Subclass<Component> type);

  Vec2 position;
  INLAY(Units = m, ClampMin = 0.1, ClampMax = 2) float radius = 0.5F;
  Color color = Color::White;
  std::vector<Component*> components;
};

/// The actors live in it, so to save it is to save them all.
class World : public inlay::Object {
public:
  void step(float seconds);
  /// Returns the new actor, or null if the class is abstract or the name is taken.
  INLAY() Actor* spawn(inlay::Subclass<Actor> type, const std::string& name);

  INLAY(ReadOnly, Units = s) double time = 0;
  std::vector<Actor*> actors;
};

} // namespace engine

#endif
