// Prints each type with its package, and uses no symbol of the libraries that hold them.
#include <inlay/inlay.h>

#include <iostream>

int main() {
  for (const inlay::Type& type : inlay::types())
    std::cout << type.name() << " in " << type.package()->name() << '\n';
}
