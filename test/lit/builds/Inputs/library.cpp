// Holds the standard library's types, and uses Inlay's public headers.
#ifndef LIBRARY_MODULE
#include <inlay/object.h>

#include <map>
#include <memory>
#include <string>
#include <vector>
#endif

struct INLAY() Shelf {
  std::string label = "top";
  std::vector<std::string> titles = {"Emma"};
  std::map<std::string, int> counts = {{"Emma", 2}};
  std::unique_ptr<int> spare = std::make_unique<int>(3);

  INLAY()
  int works() {
    return inlay::type_of<Shelf>().name() == "Shelf" && inlay::set(*this, "titles[0]", "Ulysses") &&
           titles[0] == "Ulysses" && inlay::get<std::string>(*this, "label") == "top" &&
           inlay::get<int>(*this, "counts[\"Emma\"]") == 2;
  }
};

class Keeper : public inlay::Object {
public:
  INLAY(Event, Native = usual_hours)
  int hours();
  Keeper* deputy = nullptr;

private:
  int usual_hours() const { return 8; }
};

INLAY()
int objects_work() {
  if (!inlay::initialize())
    return 0;
  const inlay::Root<Keeper> keeper = *inlay::new_object<Keeper>(nullptr, "Ada");
  keeper->deputy = *inlay::new_object<Keeper>();
  const inlay::Weak<Keeper> deputy = keeper->deputy;
  const inlay::Weak<Keeper> stranger = *inlay::new_object<Keeper>();
  inlay::collect_garbage();
  return deputy && !stranger && keeper->name() == "Ada" && keeper->hours() == 8 &&
         inlay::class_of(*keeper) == inlay::type_of<Keeper>();
}
