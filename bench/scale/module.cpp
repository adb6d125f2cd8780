// The module that features.cpp reloads. Version 2 has another layout.
#include <inlay/object.h>

#include <string>
#include <vector>

class Unit : public inlay::Object {
public:
#if VERSION == 2
  double added = 1;
#endif
  int health = 100;
  std::string name;
  std::vector<int> orders;
  Unit* leader;
};
