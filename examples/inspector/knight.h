// What the example inspects. None of it knows of Dear ImGui.
#ifndef KNIGHT_H
#define KNIGHT_H

#include <inlay/object.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <vector>

struct Vector3 {
  float x = 0, y = 0, z = 0;
};

enum class INLAY() Gait { Walk INLAY(DisplayName = "On foot"), Ride };
enum class INLAY(Flags) Element { Fire = 1, Frost = 2, Poison = 4 };

struct INLAY(Subclasses) Weapon {
  virtual ~Weapon() = default;
  INLAY(ClampMin = 0, ClampMax = 50) int damage = 10;
};

/// For close combat.
struct Sword : Weapon {
  bool two_handed = false;
};

/// For keeping a distance.
struct Bow : Weapon {
  INLAY(Units = m, ClampMin = 0) float range = 40;
};

class Horse : public inlay::Object {
public:
  INLAY(ClampMin = 0, ClampMax = 1) float stamina = 1;
};

class Knight : public inlay::Object {
public:
  std::string title = "Squire";
  INLAY(ReadOnly) int edits = 0;

  INLAY(Category = Motion) Vector3 position;
  INLAY(Category = Motion) Gait gait = Gait::Walk;
  INLAY(Category = Motion) Horse* mount = nullptr;

  /// Hit points. At zero, the knight yields.
  INLAY(Category = Combat, ClampMin = 0, ClampMax = 100) int health = 100;
  INLAY(Category = Combat) Element resistances = Element::Fire;
  INLAY(Category = Combat) std::optional<float> shield;
  INLAY(Category = "Combat|Gear") std::vector<std::unique_ptr<Weapon>> weapons;
  INLAY(Category = "Combat|Gear") std::map<std::string, int> supplies;

  INLAY(Category = Actions) void rest() { health = 100; }
  /// Returns the health that is left.
  INLAY(Category = Actions) int hurt(INLAY(ClampMin = 0) int amount) {
    return health = std::max(health - amount, 0);
  }

private:
  void after_set(inlay::Text /*path*/) override { ++edits; }
};

#endif
