// One of each kind of declaration.
#include <inlay/mark.h>

#include <cstdint>
#include <string>

namespace game {

enum class INLAY(Flags) Team : std::uint8_t {
  /// The home side.
  Red INLAY(DisplayName = "Red team") = 1,
  /// The visitors.
  Yellow = 2,
};

struct INLAY() Actor {
  bool visible;
};

/// Someone who plays.
///
/// Second paragraph.
class INLAY(Category = "Game") Player : public Actor {
public:
  INLAY()
  explicit Player(int health) : health(health) {}
  /// Hit points.
  INLAY(ClampMin = 0, Setter = heal)
  int health;
  unsigned level : 5;
  int* const score = nullptr;
  static inline int count = 0;

  INLAY()
  void heal(INLAY(Unit = hp) int amount = 5) noexcept { health += amount; }
  INLAY(Property)
  bool alive() const { return health > 0; }
  INLAY()
  static const std::string& pick(const std::string& a, std::string&&) { return a; }

private:
  INLAY()
  Team team_;
  INLAY()
  void reset() && {}
  long secret_;
};

/// Adds.
INLAY()
int add(int a, int b = 2) { return a + b; }
INLAY()
double add(double a) { return a; }
INLAY(Unit = "m/s")
extern const double speed = 2;

} // namespace game
