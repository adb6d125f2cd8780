// A module in two versions. The second moves every member, and renumbers the enum.
#include <inlay/object.h>

#include <vector>

namespace reloaded {

enum class Pace {
#if V == 2
  Still,
#endif
  Slow,
  Fast
};

struct Crate {
  char padding[V * 8] = {};
  int weight = 1;
};

class Cart : public inlay::Object {
public:
#if V == 2
  double added = 0;
#else
  INLAY(Transient) int removed = 0;
#endif
  Pace pace = Pace::Slow;
  std::string name = "cart";
  std::vector<Crate> crates = {{}};
};

} // namespace reloaded
