// Every kind of container gives the same names, ids and results whatever the standard library. Only
// libstdc++'s usual string and vector are implemented in the runtime; these others all use thunks.
// DEFINE: %{build} = %cxx -I%S/Inputs -Wall -Wextra -Werror %s %libs -o %t
// RUN: %{build} -stdlib=libc++ -fno-rtti -fno-exceptions && %t > %t.id
// RUN: %{build} -D_GLIBCXX_USE_CXX11_ABI=0 -D_GLIBCXX_DEBUG && %t | diff - %t.id
#include "expect.h"

#include <array>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

using inlay::get;

struct INLAY() Item {
  virtual ~Item() = default;
  std::string name;
  INLAY()
  std::string greet(const std::string& who, std::string_view end = "!") const {
    return name + who + std::string(end);
  }
};
struct INLAY() Sword : Item {
  int edge = 3;
};

struct INLAY() Bag {
  std::vector<std::string> vector;
  std::deque<std::string> deque;
  std::list<std::string> list;
  std::vector<bool> bits = std::vector<bool>(70);
  std::array<int, 2> array = {1, 2};
  std::multiset<int> set;
  std::unordered_map<std::string, std::vector<int>> map;
  std::optional<std::string> optional;
  std::variant<int, std::string> variant;
  std::tuple<int, std::pair<char, double>> tuple;
  std::shared_ptr<Item> shared;
  std::weak_ptr<Item> weak;
};
struct INLAY() Owner {
  std::vector<std::unique_ptr<Item>> items;
};

const std::string long_text = "a string that is too long for any small buffer";

inlay::Container view(inlay::Ref object, const char* path) {
  return *inlay::Container::of(object, path);
}

void sequences(Bag& bag) {
  for (const std::string name : {"vector", "deque", "list"}) {
    const inlay::Container sequence = view(bag, name.c_str());
    EXPECT(sequence.add("last") && sequence.insert(0, long_text) && sequence.resize(4));
    EXPECT(sequence.erase(1) && sequence.items().size() == 3);
    EXPECT(get<std::string>(bag, name + "[0]") == long_text);
  }
  EXPECT_ERROR("do not fit in memory", view(bag, "vector").resize(std::size_t{1} << 60));
  EXPECT(inlay::set(bag, "bits[65]", true) && view(bag, "bits").insert(0, false) && bag.bits[66]);
  EXPECT(get<int>(bag, "array[1]") == 2);
}

void the_rest(Bag& bag) {
  EXPECT(view(bag, "set").add(1) && view(bag, "set").add(1) && bag.set.count(1) == 2);
  EXPECT(view(bag, "map").put("odd", std::vector{1, 3}) && get<int>(bag, R"(map["odd"][1])") == 3);
  EXPECT(inlay::set(bag, "optional", long_text) && bag.optional == long_text);
  EXPECT(inlay::set(bag, "variant", "text") && std::get<1>(bag.variant) == "text");
  EXPECT(inlay::set(bag, "tuple[1].second", 0.5) && std::get<1>(bag.tuple).second == 0.5);
  EXPECT(inlay::set(bag, "shared", std::make_shared<Sword>()) && bag.shared.use_count() == 1);
  EXPECT(inlay::set(bag, "weak", bag.shared) && get<int>(bag, "weak.edge") == 3);
}

int main() {
  Bag bag;
  sequences(bag);
  the_rest(bag);
  inlay::Value copy = *inlay::Value::of(bag);
  EXPECT(copy.as<Bag>()->list == bag.list && copy.as<Bag>()->map == bag.map);
  EXPECT(bag.shared.use_count() == 2);

  Owner owner;
  EXPECT(!inlay::type_of<Owner>().can_copy() && inlay::type_of<Owner>().can_move());
  EXPECT(view(owner, "items").resize(1) && view(owner, "items[0]").emplace(&inlay::type_of<Sword>()));
  EXPECT(inlay::set(owner, "items[0].name", "hello, "));
  EXPECT(inlay::call<std::string>(owner, "items[0].greet", "you") == "hello, you!");

  EXPECT(inlay::type_of<Bag>().find_property("map")->type().name() ==
         "std::unordered_map<std::string, std::vector<int>>");
  std::printf("%lu\n", inlay::type_of<Item>().find_function("greet")->id());
}
