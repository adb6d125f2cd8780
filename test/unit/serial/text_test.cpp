// Values as a line of text, and console commands.
#include "support.h"

#include <chrono>
#include <map>

using namespace inlay;
using namespace std::chrono_literals;

namespace typed {

enum class INLAY() Mode { Walk, Run };
enum class INLAY(Flags) Slot { Hand = 1, Belt = 2 };

struct INLAY() Point {
  float x = 0;
  float y = 0;
  bool operator==(const Point&) const = default;
};

struct INLAY() Hero {
  std::string name = "Ada";
  Mode mode = Mode::Run;
  Slot slots = Slot{3};
  std::vector<int> items{1, 2};
  std::map<std::string, Point> marks{{"my home", {1, 2}}};
  std::optional<std::string> title = std::nullopt;
  std::chrono::milliseconds delay = 5ms;
  bool operator==(const Hero&) const = default;
};

struct INLAY() Bag {
  INLAY() int add(int amount) { return total += amount; }
  INLAY() static int limit() { return 9; }
  int total = 0;
};
struct INLAY() Owner {
  Bag bag;
};
class Target : public Object {};

INLAY() std::string give(const std::string& item, int count = 1) {
  return item + " x" + std::to_string(count);
}
INLAY() float move(Point to, Mode mode) { return mode == Mode::Run ? to.x + to.y : 0; }
INLAY() const char* kind(int /*number*/) { return "number"; }
INLAY() const char* kind(std::string_view /*text*/) { return "text"; }
INLAY() bool aim(Target* target) { return target; }

TEST(Text, AValueIsOneLine) {
  const char* line = R"({name: "Ada", mode: Run, slots: Hand|Belt, items: [1, 2], )"
                     R"(marks: {"my home": {x: 1, y: 2}}, title: null, delay: 5ms})";
  EXPECT_EQ(to_string(Hero()), line);
  EXPECT_EQ(parse<Hero>(line), Hero());
  EXPECT_EQ(to_string(std::string("two words")), "two words");
}

TEST(Text, AwkwardStringsComeBack) {
  for (const std::string text :
       {"", " a ", "null", "\"q\"", "a\nb", "\xff", "[1]", "a, b", "C:\\x"}) {
    EXPECT_EQ(to_string(text)->find('\n'), std::string::npos);
    EXPECT_EQ(parse<std::string>(*to_string(text)), text);
    const Hero hero{.name = text, .marks = {{text, {}}}, .title = text};
    EXPECT_EQ(parse<Hero>(*to_string(hero)), hero) << *to_string(hero);
  }
}

TEST(Text, ItTakesWhatAPersonWouldType) {
  for (const char* text : {"1, 2", "(1, 2)", "[1,2]", "x=1, y=2", "(X=1,Y=2)", "{y: 2, x: 1.0,}"})
    EXPECT_EQ(parse<Point>(text), (Point{1, 2})) << text;
  EXPECT_EQ(parse<int>(" +0x10 "), 16);
  EXPECT_EQ(parse<float>(".5"), 0.5F);
  EXPECT_EQ(parse<bool>("On"), true);
  EXPECT_EQ(parse<Mode>("run"), Mode::Run);
  EXPECT_EQ(parse<Slot>("belt | hand"), Slot{3});
  EXPECT_EQ(parse<std::vector<Point>>("(1, 2), (3, 4)"), (std::vector<Point>{{1, 2}, {3, 4}}));
  EXPECT_EQ(parse<std::vector<int>>(""), std::vector<int>());
  EXPECT_EQ(parse<Hero>("name: Grace Hopper, delay: 2 s"),
            (Hero{.name = "Grace Hopper", .delay = 2s}));
}

TEST(Text, ErrorsGiveTheColumnAndChangeNothing) {
  Point point{1, 2};
  EXPECT_ERROR("column 10, at 'y': expected a number, got 'up'", parse("x: 5, y: up", point));
  EXPECT_ERROR("has 2 members, not 3", parse("1, 2, 3", point));
  EXPECT_ERROR("expected a comma or ')'", parse("(1, 2", point));
  EXPECT_EQ(point, (Point{1, 2}));
  EXPECT_ERROR("expected a whole number", parse<int>("12abc"));
  EXPECT_ERROR("expected a number", parse<float>("1,5"));
  EXPECT_ERROR("no closing quote", parse<std::string>("\"open"));
  EXPECT_ERROR("nested more than", parse<Point>(std::string(100'000, '[')));
}

TEST(Console, RunsALine) {
  EXPECT_EQ(call_text(R"(typed::give "iron sword" 3)")->ref().get<std::string>(), "iron sword x3");
  EXPECT_EQ(call_text("  typed::give 42")->ref().get<std::string>(), "42 x1");
  EXPECT_EQ(call_text("typed::move (1, 2) run")->ref().get<float>(), 3);
  EXPECT_EQ(call_text("typed::Bag::limit")->ref().get<int>(), 9);
  EXPECT_EQ(call_text("typed::kind 1")->ref().get<std::string>(), "number");
  EXPECT_EQ(call_text("typed::kind one")->ref().get<std::string>(), "text");
  const Root target = *new_object<Target>(nullptr, "Dummy");
  EXPECT_EQ(call_text("typed::aim /Transient/Dummy")->ref().get<bool>(), true);
  EXPECT_EQ(call_text("typed::aim null")->ref().get<bool>(), false);
  Owner owner;
  EXPECT_OK(call_text(owner, "bag.add 4"));
  EXPECT_EQ(owner.bag.total, 4);
}

TEST(Console, SaysWhatIsWrong) {
  EXPECT_ERROR("empty line", call_text(" "));
  EXPECT_ERROR("cannot run 'take': there is no such marked function", call_text("take 1"));
  EXPECT_ERROR("usage: typed::give <item> [count]", call_text("typed::give"));
  EXPECT_ERROR("argument 2, 'count'", call_text("typed::give iron sword"));
  EXPECT_ERROR("needs an object", call_text("typed::Bag::add 1"));
}

// NOLINTBEGIN(readability-identifier-naming)
enum class INLAY() Token { null };
enum class INLAY() Sparse { null = 1000 };
// NOLINTEND(readability-identifier-naming)

TEST(Text, AnEnumeratorNamedNullIsNotAnEmptyOptional) {
  const std::tuple<std::optional<Token>, std::optional<Sparse>, std::optional<Token>> all{
      Token::null, Sparse::null, {}};
  EXPECT_EQ(to_string(all), R"(["null", "null", null])");
  EXPECT_TRUE(*parse<std::remove_const_t<decltype(all)>>(*to_string(all)) == all);
  EXPECT_TRUE(*parse<std::optional<Token>>(*to_string(std::get<0>(all))) == Token::null);
  EXPECT_TRUE(*parse<std::optional<Sparse>>(*to_string(std::get<1>(all))) == Sparse::null);
}

} // namespace typed
