// Compares the collector with a plain model of reachability, on random graphs.
#include "support.h"

#include <map>
#include <random>
#include <set>

namespace graph {

struct INLAY(Interface) Port {
  virtual ~Port() = default;
};

class Vertex : public inlay::Object, public Port {
public:
  int id;
  Vertex* direct;
  std::vector<Port*> ports;
  std::set<Vertex*> keys;
  std::map<int, std::unique_ptr<Vertex*>> boxed;
  inlay::Weak<Vertex> weak;
};

/// What the rules say, in terms of numbers.
struct Model {
  struct Entry {
    int outer = -1;
    int direct = -1;
    std::multiset<int> others;
  };

  std::set<int> neighbours(int id) const {
    const Entry& entry = alive.at(id);
    std::set<int> found(entry.others.begin(), entry.others.end());
    found.insert({entry.outer, entry.direct});
    for (const auto& [other, child] : alive)
      if (child.outer == id)
        found.insert(other);
    return found;
  }

  void destroy(int id) {
    alive.erase(id);
    for (const auto& [other, child] : std::map(alive))
      if (child.outer == id)
        destroy(other);
  }

  void collect(std::vector<int> pending) {
    std::map<int, Entry> reached;
    while (!pending.empty()) {
      const int id = pending.back();
      pending.pop_back();
      if (alive.contains(id) && reached.emplace(id, alive[id]).second)
        std::ranges::copy(neighbours(id), std::back_inserter(pending));
    }
    alive = reached;
  }

  std::map<int, Entry> alive;
};

class Graph : public ObjectTest, public testing::WithParamInterface<unsigned> {
protected:
  int pick() { return std::next(model.alive.begin(), random() % model.alive.size())->first; }

  void add() {
    const int id = static_cast<int>(all.size());
    const int outer = !model.alive.empty() && random() % 5 == 0 ? pick() : -1;
    all.emplace_back(make<Vertex>(outer < 0 ? nullptr : all[outer].get()))->id = id;
    model.alive[id].outer = outer;
  }

  void change() {
    const int from = pick(), to = pick();
    Vertex &source = *all[from], *target = all[to].get();
    Model::Entry& entry = model.alive[from];
    switch (random() % 12) {
    case 0:
    case 1:
      source.direct = target, entry.direct = to;
      break;
    case 2:
      source.ports.push_back(target), entry.others.insert(to);
      break;
    case 3:
      if (source.keys.insert(target).second)
        entry.others.insert(to);
      break;
    case 4:
      source.boxed[++boxes] = std::make_unique<Vertex*>(target), entry.others.insert(to);
      break;
    case 5:
      source.ports.clear(), source.keys.clear(), source.boxed.clear(), entry.others.clear();
      break;
    case 6:
      if (source.move_to(target))
        entry.outer = to;
      break;
    case 7:
      destroy(&source), model.destroy(from);
      break;
    case 8:
      source.weak = target;
      break;
    default:
      roots[random() % roots.size()] = target;
    }
  }

  /// Reads every pointer, so that a sanitizer sees any that dangles.
  void compare(int id) {
    const Vertex& vertex = *all[id];
    const Model::Entry& entry = model.alive[id];
    EXPECT_EQ(vertex.direct ? vertex.direct->id : -1,
              model.alive.contains(entry.direct) ? entry.direct : -1);
    std::multiset<int> actual, expected;
    for (Port* port : vertex.ports)
      if (port)
        actual.insert(static_cast<Vertex*>(port)->id);
    for (const Vertex* key : vertex.keys)
      actual.insert(key->id);
    for (const auto& [key, box] : vertex.boxed)
      if (*box)
        actual.insert((*box)->id);
    for (const int other : entry.others)
      if (model.alive.contains(other))
        expected.insert(other);
    EXPECT_EQ(actual, expected);
  }

  std::mt19937 random{GetParam()};
  Model model;
  std::vector<inlay::Weak<Vertex>> all;
  std::array<inlay::Root<Vertex>, 12> roots;
  int boxes = 0;
};

TEST_P(Graph, AgreesWithTheModel) {
  std::size_t survivors = 0;
  for (int round = 0; round < 25; ++round) {
    for (int step = 0; step < 150; ++step)
      model.alive.empty() || random() % 3 == 0 ? add() : change();

    std::vector<int> rooted;
    for (const inlay::Root<Vertex>& root : roots)
      if (root)
        rooted.push_back(root->id);
    model.collect(rooted);
    inlay::collect_garbage();
    for (int id = 0; id < static_cast<int>(all.size()); ++id) {
      ASSERT_EQ(bool(all[id]), model.alive.contains(id))
          << "object " << id << " in round " << round;
      if (all[id])
        compare(id);
    }
    survivors += model.alive.size();
  }
  EXPECT_GT(survivors, 25 * roots.size());
  EXPECT_LT(model.alive.size(), all.size() / 2);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Graph, testing::Range(1U, 9U));

} // namespace graph
