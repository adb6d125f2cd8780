// What the test program shares with its modules.
#ifndef INLAY_TEST_UNIT_MODULE_HOST_H
#define INLAY_TEST_UNIT_MODULE_HOST_H

#include <inlay/module.h>

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace host {

/// Modules say here what they do.
void log(const std::string& line);
/// Whether the constructor of that name is to throw.
bool fails(const std::string& name);

/// How many subobjects of each class a `kin::Swarm` makes.
extern int swarm_size;
/// What a `kin::Loader` loads, unless it is empty.
extern std::string plugin_path;

inlay::Delegate<void(int)>& ticks();

struct INLAY(Interface) Component {
  virtual ~Component();
  virtual int version() const = 0;
};

class Part : public inlay::Object {
public:
  Part();
  int scale = 1;
  INLAY(Config) int quality = 1;
  std::vector<int> marks;
};

class World : public inlay::Object {
public:
  World();
  std::vector<inlay::Object*> members;
  std::map<inlay::Object*, int> scores;
  std::vector<std::unique_ptr<Component>> components;
  Component* favourite;
  std::shared_ptr<Component> shared;
  std::weak_ptr<Component> watched;
  std::function<int()> callback;
  const char* motto;
  inlay::Delegate<void(int)> changed;
};

/// The one that constructors enrol in, or null.
World* current_world();

} // namespace host

#pragma GCC visibility pop

#endif
