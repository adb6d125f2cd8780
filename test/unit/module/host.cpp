#include "support.h"

namespace host {

std::vector<std::string> lines;
std::string failing;
int swarm_size = 0;
std::string plugin_path;
inlay::Root<World> world;

void log(const std::string& line) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  lines.push_back(line);
}

bool fails(const std::string& name) { return name == failing; }

inlay::Delegate<void(int)>& ticks() {
  static inlay::Delegate<void(int)> delegate;
  return delegate;
}

World* current_world() { return world.get(); }

Component::~Component() = default;
Part::Part() = default;
World::World() = default;

} // namespace host
