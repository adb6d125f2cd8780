#include "base.h"

int Cargo::doubled() const { return 2 * weight; }

Vehicle::Vehicle() = default;

int Vehicle::version() const { return V; }
