// Saves that were made before their types changed.
#include "support.h"

#include <map>

using namespace inlay;
using testing::ElementsAre;
using testing::HasSubstr;

namespace changes {

enum class INLAY() OldMode { Sprint, Walk, Swim };
enum class INLAY() Mode { Walk, Crawl, Run INLAY(Was = Sprint) };
enum class INLAY(Flags, Removed = Wet) Status { Hot = 4 };

struct INLAY() OldPlayer {
  short hp = 70;
  float speed = 0.1F;
  OldMode mode = OldMode::Sprint;
  std::vector<std::uint8_t> items{1, 200};
  int slots[2] = {1, 2};
  std::map<std::string, std::vector<int>> legacy{{"a", {1}}};
  int score = 16777216;
};
struct INLAY(Removed = (legacy, other)) Player {
  double score = 0;
  std::string added = "new";
  Mode mode = Mode::Walk;
  INLAY(Was = (hp, life)) long health = 100;
  double speed = 0;
  std::vector<int> items;
  int slots[3] = {0, 0, 9};
};

struct INLAY() Wide {
  int lives = 300;
  std::vector<int> items{1, 300, 3};
  int extra = 1;
  int kept = 5;
};
struct INLAY() Narrow {
  std::uint8_t lives = 3;
  std::vector<std::uint8_t> items;
  int kept = 0;
};

struct INLAY() Lamp0 {
  float brightness = 0.5;
  int x = 1;
};
struct INLAY(Version = 1) Lamp1 {
  int percent = 20;
  int x = 2;
};
struct INLAY() Position {
  int x = 0;
};
struct INLAY(Version = 2, Upgrade = upgrade) Lamp {
  INLAY() static void upgrade(SavedValue saved, int version) {
    if (version < 1) {
      const Result<float> brightness = saved.take("brightness").get<float>();
      if (!brightness)
        return saved.refuse(brightness.error().message());
      saved.set("percent", static_cast<int>(*brightness * 100));
    }
    saved.object("position").set("x", saved.take("x"));
  }
  int percent = 0;
  Position position;
};
struct INLAY(Version = 1, Upgrade = upgrade_torch) Torch : Lamp {
  std::vector<int> fuel;
};
INLAY() void upgrade_torch(SavedValue saved, int /*version*/) {
  saved.rename("oil", "fuel");
  saved["fuel"].erase(0);
  saved["fuel"].at(0).assign(7);
  saved.array("fuel").append(saved["fuel"].size());
}
struct INLAY(Version = 1, Upgrade = missing) Broken {};

TEST(Changes, FieldsMayBeAddedReorderedWidenedRenamedAndRemoved) {
  reload_as<Player>(OldPlayer(), [](Player& got) {
    EXPECT_TRUE(got.health == 70 && got.mode == Mode::Run && got.added == "new");
    EXPECT_EQ(static_cast<float>(got.speed), 0.1F);
    EXPECT_EQ(got.score, 16777216);
    EXPECT_THAT(got.items, ElementsAre(1, 200));
    EXPECT_THAT(got.slots, ElementsAre(1, 2, 9));
  });
  EXPECT_ERROR("'health' is given twice", from_json<Player>(R"({"hp":1,"health":2})"));
}

TEST(Changes, AnEnumeratorThatIsGoneIsAnErrorUnlessItWasRemoved) {
  EXPECT_ERROR("at 'mode'", from_binary<Player>(*to_binary(OldPlayer{.mode = OldMode::Swim})));
  EXPECT_EQ(from_json<Status>(R"("Wet|Hot")"), Status::Hot);
}

TEST(Changes, WhatWouldBeDroppedOrChangedIsAnError) {
  EXPECT_ERROR("at 'lives': 300 does not fit", from_binary<Narrow>(*to_binary(Wide())));
  EXPECT_ERROR("at 'items[1]'", from_binary<Narrow>(*to_binary(Wide{.lives = 1})));
  EXPECT_ERROR("has no member 'extra'; if it was renamed or removed, say so with Was or Removed",
               from_binary<Narrow>(*to_binary(Wide{.lives = 1, .items = {}})));
}

TEST(Changes, ALenientLoadListsWhatItSkipped) {
  for (const bool is_binary : {false, true}) {
    Skipped skipped;
    const Result<Narrow> got = is_binary
                                   ? from_binary<Narrow>(*to_binary(Wide()), {.lenient = &skipped})
                                   : from_json<Narrow>(*to_json(Wide()), {.lenient = &skipped});
    ASSERT_OK(got);
    EXPECT_TRUE(got->lives == 3 && got->kept == 5);
    EXPECT_THAT(got->items, ElementsAre(1, 0, 3));
    EXPECT_THAT(skipped, ElementsAre(HasSubstr("at 'lives'"), HasSubstr("at 'items[1]'"),
                                     HasSubstr("at 'extra'")));
  }
}

TEST(Changes, UpgradeEditsTheSavedTree) {
  reload_as<Lamp>(Lamp0(),
                  [](Lamp& got) { EXPECT_TRUE(got.percent == 50 && got.position.x == 1); });
  reload_as<std::vector<Lamp>>(std::vector<Lamp1>(2), [](std::vector<Lamp>& got) {
    EXPECT_TRUE(got.at(1).percent == 20 && got.at(1).position.x == 2);
  });
  EXPECT_EQ(to_json(Lamp()), R"({"$version":2,"percent":0,"position":{"x":0}})");
  reload_as<Lamp>(Lamp{5, {6}}, [](Lamp& got) { EXPECT_EQ(got.position.x, 6); });
}

TEST(Changes, EachBaseHasItsOwnVersion) {
  EXPECT_THAT(*to_json(Torch()), HasSubstr(R"("$version:changes::Lamp":2,"$version":1)"));
  const Result<Torch> got = from_json<Torch>(R"({"$version:changes::Lamp":1,"x":4,"oil":[1,2,3]})");
  ASSERT_OK(got);
  EXPECT_EQ(got->position.x, 4);
  EXPECT_THAT(got->fuel, ElementsAre(7, 3, 2));
}

TEST(Changes, VersionErrors) {
  EXPECT_ERROR("version 2 of 'changes::Lamp1', and this program knows only up to 1",
               from_binary<Lamp1>(*to_binary(Lamp())));
  EXPECT_ERROR("knows only up to 0", from_json<Lamp0>(R"({"$version":1})"));
  EXPECT_ERROR("cannot upgrade 'changes::Lamp' from version 0: the save has no such value",
               from_json<Lamp>("{}"));
  EXPECT_ERROR("no function of that name is marked", from_json<Broken>("{}"));
}

} // namespace changes
