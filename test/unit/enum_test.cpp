// Enums and flag sets.
#include "support.h"

#include <cstdint>

namespace enums {

enum INLAY() Plain { Low = -5, High INLAY(DisplayName = "Sky high") = 7, Top = High };
enum class INLAY() Wide : std::uint64_t { None, Max = UINT64_MAX, Half = 1ULL << 63 };
enum class INLAY() Deep : std::int64_t { Min = INT64_MIN, Minus = -1 };
enum class INLAY() Switch : bool { Off, On };
enum class INLAY() Id : int {};
namespace colour {
enum INLAY() Type { Red, Green };
} // namespace colour
enum class INLAY(Flags) Rights : std::int8_t {
  Read = 1,
  Write = 2,
  Both = 3,
  Run = 4,
  Sign = -128
};

struct INLAY() Holder {
  Plain plain = Low;
  Rights rights = Rights::Read;
  Id id{};
};

TEST(Enum, EveryAliasParsesAndTheFirstPrints) {
  EXPECT_EQ(names_of(inlay::type_of<Plain>().enumerators()), "Low High Top");
  EXPECT_EQ(inlay::enum_name(Top), "High");
  EXPECT_EQ(inlay::enum_value<Plain>("Top"), High);
  EXPECT_EQ(inlay::enum_name(Low), "Low");
  EXPECT_EQ(inlay::enum_name(Plain(1)), "");
  EXPECT_EQ(inlay::enum_name(Switch::On), "On");
}

TEST(Enum, TheWholeRangeOf64Bits) {
  EXPECT_EQ(inlay::enum_value<Wide>("Max"), Wide::Max);
  EXPECT_EQ(inlay::enum_name(Deep::Min), "Min");
  EXPECT_EQ(inlay::type_of<Wide>().largest()->unsigned_value(), UINT64_MAX);
  EXPECT_EQ(inlay::type_of<Deep>().largest()->value(), -1);
  EXPECT_EQ(inlay::type_of<Id>().largest(), nullptr);
  EXPECT_TRUE(inlay::type_of<Wide>().underlying_type().is<std::uint64_t>());
}

TEST(Enum, QualifiedNames) {
  EXPECT_EQ(inlay::enum_value<colour::Type>("colour::Green"), colour::Green);
  EXPECT_EQ(inlay::enum_value<Wide>("enums::Wide::Half"), Wide::Half);
  EXPECT_ERROR("has no enumerator 'Deep::Half'", inlay::enum_value<Wide>("Deep::Half"));
  EXPECT_ERROR("did you mean 'Green'?", inlay::enum_value<colour::Type>("green"));
  EXPECT_ERROR("has no enumerator", inlay::enum_value<colour::Type>("Red|Green"));
}

TEST(Enum, DisplayNames) {
  EXPECT_EQ(inlay::type_of<Plain>().find("High")->display_name(), "Sky high");
  EXPECT_EQ(inlay::type_of<Plain>().find("Low")->display_name(), "Low");
}

TEST(Enum, EveryFlagSetRoundTrips) {
  EXPECT_EQ(inlay::enum_name(Rights(3)), "Both");
  EXPECT_EQ(inlay::enum_name(Rights(5)), "Read|Run");
  EXPECT_EQ(inlay::enum_name(Rights(-128 + 0x52)), "Write|Sign|0x50");
  EXPECT_EQ(inlay::enum_name(Rights(0)), "0");
  for (int bits = -128; bits < 128; ++bits)
    EXPECT_EQ(inlay::enum_value<Rights>(inlay::enum_name(Rights(bits))), Rights(bits));

  EXPECT_EQ(inlay::enum_value<Rights>(" Run | Read "), Rights(5));
  EXPECT_ERROR("does not fit", inlay::enum_value<Rights>("Read|0x100"));
  EXPECT_ERROR("no enumerator ''", inlay::enum_value<Rights>("Read|"));
}

TEST(Enum, AMemberTakesOnlyItsOwnValues) {
  Holder holder;
  EXPECT_OK(inlay::set(holder, "plain", "High"));
  EXPECT_EQ(inlay::get<int>(holder, "plain"), 7);
  EXPECT_OK(inlay::set(holder, "plain", -5));
  EXPECT_ERROR("no enumerator with the value 1", inlay::set(holder, "plain", 1));
  EXPECT_ERROR("expected 'enums::Plain'", inlay::set(holder, "plain", colour::Red));
  EXPECT_EQ(holder.plain, Low);

  EXPECT_OK(inlay::set(holder, "rights", 0x41));
  EXPECT_OK(inlay::set(holder, "id", 99));
  EXPECT_ERROR("cannot hold 300", inlay::set(holder, "rights", 300));
  EXPECT_TRUE(holder.rights == Rights(0x41) && holder.id == Id(99));
}

} // namespace enums
