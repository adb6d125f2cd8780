// Fills the world, and steps it.
#include "engine.h"

namespace engine {

/// Makes an object in `outer`, and lists it.
template <class T>
static T* add(std::vector<T*>& list, inlay::Subclass<T> type, inlay::Object* outer,
              inlay::Text name = {}) {
  if (!type)
    return nullptr;
  const inlay::Result<inlay::Object*> made = inlay::new_object(*type, outer, name);
  return made ? list.emplace_back(inlay::cast<T>(*made)) : nullptr;
}

Component* Actor::add_component(inlay::Subclass<Component> type) {
  return add(components, type, this);
}

Actor* World::spawn(inlay::Subclass<Actor> type, const std::string& name) {
  return add(actors, type, this, name);
}

void World::step(float seconds) {
  time += seconds;
  // A tick may spawn or destroy actors, and the inspector may leave a null in either list.
  for (Actor* actor : std::vector(actors)) {
    if (!actor || actor->is_destroyed())
      continue;
    for (Component* component : actor->components)
      if (component && component->enabled)
        component->update(*actor, seconds);
    actor->tick(seconds);
  }
}

} // namespace engine
