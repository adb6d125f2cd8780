// A class that another module derives from. Only version 2 has another layout.
#ifndef INLAY_TEST_UNIT_MODULE_MODULES_BASE_H
#define INLAY_TEST_UNIT_MODULE_MODULES_BASE_H

#include <inlay/module.h>

#include <vector>

/// Both modules carry this.
struct INLAY() Shared {
  int value = 3;
};

struct INLAY() Cargo {
#if V == 2
  long volume = 0;
#endif
  int weight = 0;

  INLAY() int doubled() const;
};

class INLAY() INLAY_API Vehicle : public inlay::Object {
public:
  Vehicle();
  std::vector<Cargo> cargo;
  int wheels = 4;

  INLAY() int version() const;
};

#endif
