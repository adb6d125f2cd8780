// Times the less common ways into Inlay, each on a small and on a large input. Where the two times
// differ by much, something grows faster than it should.
#include "timing.h"

#include <inlay/module.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <vector>

namespace {

template <int Depth> struct INLAY() Deep : Deep<Depth - 1> {
  int own = Depth;
};
template <> struct INLAY() Deep<0> {
  virtual ~Deep() = default;
  int root = 7;
  INLAY() int twice(int value) const { return 2 * value; }
};

template <int Index> struct INLAY() Facet {
  virtual ~Facet() = default;
  int facet = Index;
};
template <class Indices> struct Wide;
template <int... Index>
struct INLAY() Wide<std::integer_sequence<int, Index...>> : Facet<Index>... {};

struct INLAY() Link {
  int value = 1;
  int a_member_whose_name_is_a_good_deal_longer_than_most_that_anyone_would_care_to_type = 1;
  Link* next = this;
  std::vector<int> list;
  std::map<std::string, int> map;

  INLAY() long exact(long a, double b) const { return a + static_cast<long>(b); }
  INLAY() int overloaded(int a) const { return a; }
  INLAY() int overloaded(double a) const { return -static_cast<int>(a); }
  INLAY() int overloaded(const std::string& a) const { return static_cast<int>(a.size()); }
};

class Item : public inlay::Object {
public:
  int value = 1;
  std::string text = "text";
  Item* other;
};

/// The least time of `operation`, which says whether its result is right.
double repeat(const auto& operation) {
  double least = 1e18;
  for (int round = 0; round < 9; ++round)
    least = std::min(least, nanoseconds_each(2000, [&] {
                       for (int count = 0; count < 2000; ++count)
                         require(operation(), "the result of an operation");
                     }));
  return least;
}

void row(const char* title, const char* sizes, double small, double large) {
  std::printf("| %s | %s | %.0f | %.0f |\n", title, sizes, small, large);
}

template <class Derived, class Base> Base* hidden_as() {
  static Derived object;
  static Base* volatile pointer = &object;
  return pointer;
}

void measure_hierarchies() {
  const auto both = [](const char* title, const auto& operation) {
    row(title, "depth 2, 100", repeat([&] { return operation(*hidden_as<Deep<2>, Deep<1>>()); }),
        repeat([&] { return operation(*hidden_as<Deep<100>, Deep<1>>()); }));
  };
  both("get an inherited property by name",
       [](Deep<1>& object) { return inlay::get<int>(object, "root") == 7; });
  both("call an inherited function by name",
       [](Deep<1>& object) { return inlay::call<int>(object, "twice", 2) == 4; });

  using Few = Wide<std::make_integer_sequence<int, 2>>;
  using Many = Wide<std::make_integer_sequence<int, 100>>;
  row("cast across", "2, 100 bases",
      repeat([] { return inlay::cast<Facet<1>>(hidden_as<Few, Facet<0>>())->facet == 1; }),
      repeat([] { return inlay::cast<Facet<99>>(hidden_as<Many, Facet<0>>())->facet == 99; }));
}

void measure_paths() {
  Link small, large;
  for (int index = 0; index < 1'000'000; ++index)
    for (Link* link : {&small, &large})
      if (link == &large || index < 10) {
        link->list.push_back(index);
        link->map[std::to_string(index)] = index;
      }
  const auto get = [](Link& link, const std::string& path, int expected) {
    return repeat([&] { return inlay::get<int>(link, path) == expected; });
  };
  row("get by name", "5, 82 letters", get(small, "value", 1),
      get(small,
          "a_member_whose_name_is_a_good_deal_longer_than_most_that_anyone_would_care_to_type", 1));
  std::string chain;
  for (int step = 0; step < 99; ++step)
    chain += "next.";
  row("get by path, each step", "2, 100 steps", get(small, "next.value", 1) / 2,
      get(small, chain + "value", 1) / 100);
  row("get `list[n]`", "10, a million", get(small, "list[7]", 7),
      get(large, "list[777777]", 777777));
  row("get `map[\"key\"]`", "10, a million", get(small, "map[\"7\"]", 7),
      get(large, "map[\"777777\"]", 777777));
}

void measure_calls() {
  Link link;
  const inlay::Function& exact = *inlay::type_of<Link>().find_function("exact");
  const inlay::Function& overloaded = *inlay::type_of<Link>().find_function("overloaded");
  long a = 1;
  double b = 2;
  int narrow = 1;
  const auto invoke = [&](auto& first) {
    const inlay::Ref arguments[] = {link, first, b};
    return repeat([&] { return *exact.invoke(arguments)->template as<long>() == 3; });
  };
  row("dynamic call", "exact, converted", invoke(a), invoke(narrow));
  row("call one of three overloads", "exact, converted",
      repeat([&] { return overloaded.call<int>(link, 5) == 5; }),
      repeat([&] { return overloaded.call<int>(link, "abc") == 3; }));
}

double duplicate_each(std::size_t count) {
  Item* outer = *inlay::new_object<Item>();
  for (std::size_t index = 1; index < count; ++index)
    (*inlay::new_object<Item>(outer))->other = outer;
  const double time = nanoseconds_each(count, [&] { *inlay::duplicate(outer); });
  require(inlay::collect_garbage() == 2 * count, "all have been copied");
  return time;
}

double reload_each(std::size_t count) {
  const auto put = [](const char* name) {
    std::filesystem::copy_file(name, "reloaded.so",
                               std::filesystem::copy_options::overwrite_existing);
  };
  put("module1.so");
  const inlay::Module module = *inlay::load_module("reloaded.so");
  const inlay::Class& type = *inlay::find_class("Unit");
  const inlay::Weak<inlay::Object> leader = *inlay::new_object(type);
  for (std::size_t index = 1; index < count; ++index) {
    inlay::Object* unit = *inlay::new_object(type);
    *inlay::set(*unit, "health", index);
    *inlay::set(*unit, "leader", leader.get());
  }
  put("module2.so");
  const double time = nanoseconds_each(count, [&] { *module.reload(); });
  require(inlay::get<double>(*inlay::objects_of(type)[count - 1], "leader.added") == 1,
          "all have moved");
  inlay::collect_garbage();
  *module.unload();
  return time;
}

} // namespace

int main() {
  std::puts("| ns | inputs | first | second |\n| --- | --- | --: | --: |");
  measure_hierarchies();
  measure_paths();
  measure_calls();
  row("`duplicate`, each object", "1,000, 300,000", duplicate_each(1'000), duplicate_each(300'000));
  row("`reload`, each object", "1,000, 300,000", reload_each(1'000), reload_each(300'000));
}
