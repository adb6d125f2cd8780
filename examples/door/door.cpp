// Marks a class, then lists, creates, edits and calls it by name alone.
#include <inlay/inlay.h>

#include <iostream>
#include <string>

namespace game {

enum class INLAY() Wood : unsigned char { Pine, Oak };

struct INLAY() Vec2 {
  float x = 0, y = 0;
};

class INLAY() Door {
public:
  std::string label = "front";
  Vec2 position;
  Wood wood = Wood::Oak;

  INLAY() int hit(int damage) { return health_ -= damage; }

private:
  INLAY(Category = "Stats") int health_ = 100;
};

} // namespace game

int main() {
  const inlay::Class* type = inlay::find_class("game::Door");
  if (!type)
    return 1;

  std::cout << type->name() << " has these properties:\n";
  for (const inlay::Property& property : type->properties()) {
    std::cout << "  " << property.name();
    if (auto category = property.meta("Category"))
      std::cout << " (" << *category << ')';
    std::cout << '\n';
  }

  // Each call gives a result like std::expected. Dereferencing an error aborts with its message.
  auto door = type->create();
  if (inlay::set(*door, "position.y", 2.5))
    std::cout << "The " << *inlay::get<std::string>(*door, "label") << " door is made of "
              << inlay::enum_name(*inlay::get<game::Wood>(*door, "wood"))
              << " and stands at y = " << *inlay::get<float>(*door, "position.y") << ".\n";
  std::cout << "A hit leaves it " << *inlay::call<int>(*door, "hit", 30) << " health.\n";

  if (auto typo = inlay::set(*door, "lable", "back"); !typo)
    std::cout << "A mistake changes nothing: " << typo.error().message() << '\n';
}
