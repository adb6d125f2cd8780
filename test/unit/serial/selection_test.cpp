// What a save leaves out, and what it refuses to lose.
#include "support.h"

#include <functional>
#include <mutex>

using namespace inlay;

namespace selection {

class INLAY() Account {
public:
  INLAY(Property) int doubled() const { return 2 * id; }
  INLAY(Property = level, Setter = set_level) int level() const { return level_; }
  void set_level(int level) { level_ = level, ++sets; }

  int id = 1;
  INLAY(Skip) int sets = 0;
  INLAY(Transient) int cache = 3;
  INLAY(Deprecated) int legacy = 4;
  static inline int count = 5;

private:
  INLAY() int secret_ = 6;
  INLAY(Transient) int level_ = 7;
};

class INLAY(MarkedOnly) Guarded {
public:
  INLAY(Property, Setter = set_name) const std::string& name() const { return name_; }
  void set_name(std::string name) { name_ = std::move(name); }
  INLAY(AfterLoad) bool check() const { return !name_.empty(); }

private:
  std::string name_ = "first";
};

struct INLAY() WithOpaque {
  std::function<void()> callback;
};
struct INLAY() Holder {
  std::vector<WithOpaque> all;
};
class INLAY() WithPrivate {
  [[maybe_unused]] int count_ = 0;
};
class INLAY(MarkedOnly) Picky {
public:
  INLAY() int kept = 1;
  int other = 2;

private:
  std::mutex mutex_;
};
struct INLAY() WithUnion {
  union {
    long number;
    int* pointer;
  };
};
struct INLAY() WithView {
  std::string_view name = "x";
};
struct INLAY() WithConst {
  const int id = 1;
  const std::string name = "first";
};

struct INLAY() Fixed {
  explicit Fixed(int id) : id(id) {}
  int id;
};

struct INLAY() Stats {
  int health = 100;
  float speed = 1;
};
struct INLAY() Unit {
  INLAY(SaveGame) std::string name = "unit";
  INLAY(SaveGame) Stats stats {.health = 50 };
  std::vector<Stats> history{{}};
  double zero = 0;
};

TEST(Selection, LeavesOutWhatIsNotState) {
  EXPECT_EQ(to_json(Account()), R"({"level":7,"id":1,"secret_":6})");
  const Result<Account> loaded = from_json<Account>(R"({"legacy":9,"level":8,"secret_":2})");
  ASSERT_OK(loaded);
  EXPECT_TRUE(loaded->legacy == 9 && loaded->level() == 8 && loaded->sets == 1);
  EXPECT_EQ(get<int>(*loaded, "secret_"), 2);
  EXPECT_ERROR("'cache' of 'selection::Account' is not one that is saved",
               from_json<Account>(R"({"cache":1})"));
}

TEST(Selection, ASetterIsNotCalledByALoadThatFails) {
  Account account;
  EXPECT_FALSE(from_json(R"({"level":8,"id":"x"})", account));
  EXPECT_TRUE(account.level() == 7 && account.sets == 0);
}

TEST(Selection, ASetterIsUndoneIfAHookRefuses) {
  Guarded guarded;
  EXPECT_ERROR("'check' refused it", from_json(R"({"name":""})", guarded));
  EXPECT_EQ(guarded.name(), "first");
}

TEST(Selection, WhatWouldBeLostIsAnErrorWithItsPathAndTheWayOut) {
  const Holder holder{{{}}};
  EXPECT_ERROR("at 'all[0].callback': 'std::function<void()>' is opaque", to_json(holder));
  EXPECT_ERROR("mark the member Transient", to_binary(holder));
  EXPECT_ERROR("at 'count_'", to_json(WithPrivate()));
  EXPECT_ERROR("or mark the class MarkedOnly", to_json(WithPrivate()));
  EXPECT_ERROR("union with a pointer or an owner in it, 'pointer'; use a std::variant",
               to_json(WithUnion()));
  EXPECT_ERROR("at 'name': a 'std::string_view' does not own its text", to_json(WithView()));
  EXPECT_EQ(to_json(Picky()), R"({"kept":1})");
}

TEST(Selection, WhatCouldNotBeLoadedAgainIsNotSaved) {
  const std::vector<Fixed> all{Fixed(1)};
  EXPECT_ERROR(
      "at '[0]': 'selection::Fixed' could not be loaded again; give it a default constructor",
      to_json(all));
  EXPECT_ERROR("could not be loaded again", to_binary(std::make_unique<Fixed>(1)));
  EXPECT_EQ(to_string(all), "[{id: 1}]");
  Fixed in_place(2);
  EXPECT_TRUE(from_json(*to_json(all[0]), in_place) && in_place.id == 1);
}

TEST(Selection, ConstMembersComeBack) {
  reload_as<WithConst>(WithConst{2, "second"},
                       [](WithConst& got) { EXPECT_TRUE(got.id == 2 && got.name == "second"); });
  WithConst kept;
  EXPECT_FALSE(from_json(R"({"id":2,"name":"second","oops":1})", kept));
  EXPECT_TRUE(kept.id == 1 && kept.name == "first");
}

TEST(Selection, OnlyChanges) {
  Unit unit;
  EXPECT_EQ(to_json(unit, {.only_changes = true}), "{}");
  // A member differs from what its owner gave it, and an element from a new one.
  unit.stats.health = 100, unit.history[0].speed = 2, unit.zero = -0.0;
  EXPECT_EQ(to_json(unit, {.only_changes = true}),
            R"({"stats":{"health":100},"history":[{"speed":2}],"zero":-0.0})");
  reload_as<Unit>(unit, [&](Unit& got) { EXPECT_EQ(to_json(got), to_json(unit)); },
                  {.only_changes = true});
}

TEST(Selection, OnlyWithASpecifier) {
  EXPECT_EQ(to_json(Unit(), {.only_with = "SaveGame"}),
            R"({"name":"unit","stats":{"health":50,"speed":1}})");
  EXPECT_EQ(to_json(std::vector<Unit>(1), {.only_with = "savegame"}),
            R"([{"name":"unit","stats":{"health":50,"speed":1}}])");
}

} // namespace selection
