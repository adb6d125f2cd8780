// Specifiers, doc comments and source positions.
#include "support.h"

#include <vector>

namespace metadata {

inline constexpr float speed_limit = 2.5F;
enum class INLAY() Tier { Low = 3, High };

constexpr unsigned first_line = __LINE__;
/// A thing.
///
/// It has two paragraphs.
template <int Most> struct INLAY(Version = 0x10) Thing {
  static constexpr int least = -4;

  // clang-format off
  INLAY(EditAnywhere, // A comment, with a comma.
        category = Stats /* and another */,
        Tip = "one\ttwo " "\"three\" \u00e9\x21 距離",
        Raw = R"(a\b)", Step = .5f, Big = 1'000ULL, Down = -3e2, Scope = a::b,
        Tags = (A, "b c", 3,), Empty = "", Level = High, Off = False, Hex = 0x1.8p1f,
        meta = (Units = m/s, Transiant), META = (EditCondition = a && !b, Units = cm),)
  int every = 0;
  // clang-format on

  INLAY(ClampMin = least, ClampMax = Most) int bounded = 0; ///< Trailing.
  INLAY(ClampMin = -speed_limit, ClampMax = metadata::Tier::High) float speed = 0;

  /** Its mark has a semicolon. */
  INLAY(Colour = "#fff;") int coloured = 0;
  // Not a doc comment.
  int plain = 0;

  /// Moves it.
  INLAY(Category = Motion) void move(INLAY(ClampMin = 0, Units = m) float distance);
};
constexpr unsigned last_line = __LINE__;
template <int Most> void Thing<Most>::move(float distance) { speed = distance; }

const inlay::Class& type() { return inlay::type_of<Thing<9>>(); }
const inlay::Property& property(const char* name) { return *type().find_property(name); }

TEST(Metadata, TheGrammar) {
  std::string listed;
  for (const inlay::Meta& meta : property("every").metadata())
    listed += std::string(meta.key()) + "=" + std::string(meta.value()) + ";";
  EXPECT_EQ(listed, "EditAnywhere=true;Category=Stats;Tip=one\ttwo \"three\" é! 距離;Raw=a\\b;"
                    "Step=0.5;Big=1000;Down=-3e2;Scope=a::b;Tags=A,b c,3;Empty=;Level=High;"
                    "Off=false;Hex=3;Transiant=true;EditCondition=a && !b;Units=cm;");
  EXPECT_EQ(property("every").meta("EDITANYWHERE"), "true");
  EXPECT_EQ(property("every").meta("Empty"), "");
  EXPECT_EQ(property("every").meta("Absent"), std::nullopt);
}

TEST(Metadata, TypedReads) {
  const inlay::Property& every = property("every");
  EXPECT_EQ(every.meta_as<float>("Step"), 0.5F);
  EXPECT_EQ(every.meta_as<int>("Down"), -300);
  EXPECT_EQ(every.meta_as<bool>("Off"), false);
  EXPECT_EQ(every.meta_as<Tier>("Level"), Tier::High);
  EXPECT_THAT(*every.meta_as<std::vector<std::string>>("Tags"),
              testing::ElementsAre("A", "b c", "3"));
  EXPECT_ERROR("'int' cannot hold 0.5", every.meta_as<int>("Step"));
  EXPECT_ERROR("'Stats' is not a 'double'", every.meta_as<double>("Category"));
  EXPECT_ERROR("did you mean 'Step'?", every.meta_as<int>("Stpe"));
}

TEST(Metadata, ANumericKeyTakesAConstant) {
  EXPECT_EQ(type().meta("Version"), "16");
  EXPECT_EQ(property("bounded").meta("ClampMin"), "-4");
  EXPECT_EQ(property("bounded").meta("ClampMax"), "9");
  EXPECT_EQ(property("speed").meta("ClampMin"), "-2.5");
  EXPECT_EQ(property("speed").meta("ClampMax"), "4");
}

TEST(Metadata, FunctionsAndParameters) {
  const inlay::Function& move = *type().find_function("move");
  EXPECT_EQ(move.meta("Category"), "Motion");
  EXPECT_EQ(move.doc(), "Moves it.");
  EXPECT_EQ(move.parameters()[0].meta("Units"), "m");
}

TEST(Metadata, DocCommentsAndPositions) {
  EXPECT_EQ(type().doc(), "A thing.\n\nIt has two paragraphs.");
  EXPECT_EQ(property("bounded").doc(), "Trailing.");
  EXPECT_EQ(property("coloured").doc(), "Its mark has a semicolon.");
  EXPECT_EQ(property("plain").doc(), "");
  EXPECT_EQ(type().file(), __FILE__);
  EXPECT_EQ(type().line(), first_line + 4);
  EXPECT_EQ(type().find_function("move")->line(), last_line - 2);
}

} // namespace metadata
