// The cost of one reflective operation in Inlay, in its peers and in plain C++.
#include "harness.h"

#include <random>

Names::Names(std::vector<std::string> names) : all(std::move(names)) {
  std::mt19937 random(all.size());
  for (int input = 0; input < input_count; ++input) {
    index[input] = static_cast<int>(random() % all.size());
    view[input] = c_string[input] = all[index[input]].c_str();
  }
  for (std::size_t at = 0; at < all.size(); ++at)
    map[all[at]] = static_cast<int>(at);
}

static std::vector<std::string> numbered(const std::vector<std::string>& stems, int count,
                                         const char* suffix = "") {
  std::vector<std::string> names;
  for (int number = 0; number < count; ++number)
    for (const std::string& stem : stems)
      names.push_back(stem + std::to_string(number) + suffix);
  return names;
}

const Names types(numbered({"game::Map<"}, type_count, ">::Actor"));
const Names fields(numbered({"health", "speed", "visible", "label"}, 6));
const Names methods(numbered({"scale"}, 6));
const Names kinds({"Idle", "Walk", "Sprint", "Crouch", "Jump", "Falling", "Swimming", "Dead"});
const std::string texts[] = {"a string too long for the small buffer",
                             "another string that does not fit in it"};

int main(int count, char** arguments) {
  for (void (*add_library)() : {add_plain, add_inlay, add_qt, add_entt, add_rttr})
    add_library();
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
