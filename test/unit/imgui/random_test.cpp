// Whatever is clicked and typed, undoing all of it gives back the value that there was.
#include "screen.h"

#include <deque>
#include <list>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <unordered_map>
#include <variant>

namespace shaken {

enum class INLAY(Flags) Side { Left = 1, Right = 2 };

struct Leaf {
  bool operator==(const Leaf&) const = default;
  std::string name = "leaf";
  Side side = Side::Left;
  unsigned bits : 4 = 3;
};

struct Branch {
  bool operator==(const Branch& other) const {
    return leaves == other.leaves &&
           (next && other.next ? *next == *other.next : next == other.next);
  }
  std::list<Leaf> leaves = {{}};
  std::unique_ptr<Branch> next;
};

struct INLAY() Tree {
  bool operator==(const Tree&) const = default;
  void set_guarded(std::vector<Branch> to) { guarded = std::move(to); }

  INLAY(Setter = set_guarded) std::vector<Branch> guarded;
  std::deque<Branch> branches;
  std::unordered_map<int, std::vector<bool>> rows = {{1, {true, false}}, {2, {}}};
  std::map<std::pair<int, Side>, Leaf> keyed = {{{1, Side::Left}, {}}};
  std::multiset<std::string> words = {"a", "a"};
  std::optional<std::optional<std::vector<float>>> nested;
  std::variant<std::monostate, Leaf, std::set<int>> either;
  std::tuple<char, std::wstring, std::array<double, 2>> tuple;
  void* untyped = nullptr;
};

} // namespace shaken

using InspectAtRandom = Screen;

TEST_F(InspectAtRandom, EverythingIsUndone) {
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 2; ++round) {
    shaken::Tree tree;
    inspector.clear();
    show(tree);
    for (int step = 0; step < 200; ++step) {
      const Phrase& phrase = phrases[random() % phrases.size()];
      if (phrase.text == "Search")
        continue;
      const ImVec2 point = phrase.start;
      const ImVec2 cell(field_start, point.y);
      switch (random() % 8) {
      case 0:
        enter(cell, std::u32string(1 + (random() % 2), U'1' + (random() % 9)));
        break;
      case 1:
        click(cell);
        break;
      case 2:
        click(point, ImGuiMouseButton_Right);
        break;
      default:
        click(point);
      }
      inspector.search("");
      settle();
    }
    while (inspector.can_undo())
      ASSERT_OK(inspector.undo(tree));
    ASSERT_TRUE(tree == shaken::Tree()) << "in round " << round;
  }
  EXPECT_GT(changes, 40);
}
