// Times the object system at sizes from 100,000 to 10 million objects. The time for each object
// should not grow with their number, beyond what the caches explain.
#include "timing.h"

#include <inlay/object.h>

#include <random>
#include <vector>

namespace {

class Item : public inlay::Object {
public:
  Item* next;
  Item* other;
};

void measure(std::size_t count) {
  std::vector<Item*> items(count);
  const double make = nanoseconds_each(count, [&] {
    for (Item*& item : items)
      item = *inlay::new_object<Item>();
  });
  const auto keep_all = [&] {
    return nanoseconds_each(count, [] { require(inlay::collect_garbage() == 0, "all are kept"); });
  };

  inlay::Root<Item> root = items.front();
  for (std::size_t index = 1; index < count; ++index)
    items[index - 1]->next = items[index];
  const double chain = keep_all();

  std::mt19937_64 random(count);
  for (Item* item : items)
    item->other = items[random() % count];
  const double graph = keep_all();

  root.reset();
  const double sweep =
      nanoseconds_each(count, [&] { require(inlay::collect_garbage() == count, "all are freed"); });
  std::printf("| %zu | %.0f | %.0f | %.0f | %.0f |\n", count, make, chain, graph, sweep);
}

} // namespace

int main() {
  std::puts("| Objects (ns each) | new_object | keep a chain | keep a random graph | free |\n"
            "| --: | --: | --: | --: | --: |");
  for (const std::size_t count : {100'000, 300'000, 1'000'000, 3'000'000, 10'000'000})
    measure(count);
}
