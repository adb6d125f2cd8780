// Prints the seconds and the bytes that `initialize` takes. classes.py links it with many classes.
#include "timing.h"

#include <inlay/object.h>

#include <malloc.h>

int main(int /*count*/, char** arguments) {
  const auto allocated = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const std::size_t before = allocated();
  const double time = nanoseconds_each(1, [] { *inlay::initialize(); });
  std::printf("%g %zu\n", time / 1e9, allocated() - before);

  std::size_t defaults = 0;
  for (const inlay::Package& package : inlay::packages())
    defaults += inlay::objects_in(package).size();
  require(defaults == std::strtoul(arguments[1], nullptr, 10), "each class has its default object");
}
