#include "base.h"

class Truck : public Vehicle {
public:
  Shared shared;
  Vehicle* towed;
};
