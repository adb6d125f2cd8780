// A type with a member of every kind. The fuzzer of the binary reader loads it too.
#ifndef INLAY_TEST_UNIT_SERIAL_SAMPLE_H
#define INLAY_TEST_UNIT_SERIAL_SAMPLE_H

#include <inlay/mark.h>

#include <array>
#include <chrono>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace sample {

enum class INLAY() Team : std::uint8_t { Red, Blue };
enum class INLAY(Flags) Trait { Fast = 1, Tall = 4 };

/// It has no pointers, so it loads straight from the bytes.
struct INLAY(Version = 2) Plain {
  bool flag = false;
  std::int8_t tiny = 0;
  std::int64_t whole = 0;
  std::uint64_t seed = 0;
  float single = 0;
  double real = 0;
  long double extended = 0;
  int bits : 5 = 0;
  Team team = Team::Red;
  Trait traits = Trait(0);
  std::string name;
  std::u16string wide;
  std::chrono::milliseconds delay{};
  std::array<std::uint8_t, 3> color{};
  std::vector<double> weights;
  std::vector<bool> marks;
  std::list<std::optional<int>> gaps;
  std::set<std::string> tags;
  std::unordered_map<int, std::string> slots;
  std::map<std::pair<int, Team>, short> grid;
  std::vector<Plain> children;
  bool operator==(const Plain&) const = default;
};

struct INLAY() Shape {
  virtual ~Shape() = default;
  int id = 0;
};
struct INLAY() Circle : Shape {
  float radius = 1;
};

struct INLAY() World {
  Shape* selected = nullptr;
  Plain plain;
  std::variant<int, std::string> either;
  std::vector<std::shared_ptr<Shape>> shapes;
  std::weak_ptr<Shape> watched;
  std::map<std::string, std::unique_ptr<World>> inner;
};

} // namespace sample

#endif
