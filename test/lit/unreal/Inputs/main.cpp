#include "../../programs/Inputs/expect.h"
#include "game.h"

using namespace inlay;

static_assert(std::is_same_v<AHero::Super, AActor> && std::is_same_v<AActor::Super, UObject>);
static_assert(sizeof(int8) == 1 && sizeof(uint16) == 2 && sizeof(uint32) == 4 && sizeof(uint64) == 8);

static void check_enums() {
  const Enum& gait = type_of<EGait>();
  EXPECT(gait.doc() == "How it moves." && gait.meta("BlueprintType"));
  EXPECT(gait.find("Walk")->display_name() == "On Foot" && gait.find("MAX")->meta("Hidden"));
  EXPECT(gait.find_value(4)->meta("ToolTip") == "Fast; 50% #1");
  EXPECT(enum_name(EDamage(3)) == "Fire|Frost" && !type_of<EBit>().is_flags());
  EXPECT(find_enum("ETeam::Type")->doc() == "The old way.");
  EXPECT(find_enum("TRange<short>::EEnd"));
}

static void check_structs() {
  EXPECT(FStats::StaticStruct() == find_class("FStats"));
  EXPECT(FStats::StaticStruct()->properties().size() == 1);
  const Property& armour = FStats::StaticStruct()->properties()[0];
  EXPECT(armour.meta_as<float>("ClampMin") == -0.5F && armour.meta_as<int>("ClampMax") == 10);
  EXPECT(find_class("FStats::FPart")->doc() == "Nested; with {odd} #text.");
  EXPECT(TRange<int16>::StaticStruct()->properties().size() == 1);
}

static void check_classes() {
  const Class& actor = *AActor::StaticClass();
  const Class& hero = *AHero::StaticClass();
  EXPECT(hero.super() == &actor && hero.doc().find("The player's pawn.") != std::string_view::npos);
  EXPECT(actor.meta("HideCategories") == "Object,Input,A|B" && actor.meta("ShowCategories") == "Lod");
  EXPECT(has_flag(actor, ClassFlag::Abstract) && has_flag(hero, ClassFlag::Config));
  EXPECT(has_flag(actor, ClassFlag::Transient) && !has_flag(hero, ClassFlag::Transient));
  EXPECT(class_data<FStats>(hero)->Armour == 1);
  EXPECT(interfaces(hero).size() == 1 && interfaces(hero)[0] == *IUsable::StaticClass());
  EXPECT(within(*UWeapon::StaticClass()) == &hero);
}

static void check_properties(AHero& hero) {
  const Class& type = hero.get_class();
  EXPECT(!type.find_property("Unmarked"));
  const Property& weapon = *type.find_property("Weapon");
  EXPECT(weapon.meta("ReadOnly") && !weapon.meta("Hidden") && weapon.meta("VisibleAnywhere"));
  const Property& health = *type.find_property("Health");
  EXPECT(health.doc() == "Hit points." && !health.meta("ReadOnly") && !health.meta("Hidden"));
  EXPECT(health.meta("Category") == "Stats | Life" && health.meta_as<int>("ClampMax") == INT_MAX);
  EXPECT(health.meta("EditCondition") == "bAlive && !bGod");
  EXPECT(set(hero, "Health", -5) && hero.Health == 0);
  const Property& alive = *type.find_property("bAlive");
  EXPECT(alive.meta("Config") && !alive.setter() && alive.meta("Category") == "B");
  EXPECT(type.find_property("Range")->meta("Transient") && type.find_property("Range")->meta("Hidden"));
  const Property& speed = *type.find_property("Speed_DEPRECATED");
  EXPECT(speed.meta("Deprecated") && speed.meta("Was") == "Speed");
}

static void check_functions(AHero& hero) {
  const Class& type = hero.get_class();
  hero.ServerHeal();
  EXPECT(hero.BeginPlay() == 2 && hero.OnHit(1) == 0 && hero.Score(5) == 105);
  EXPECT(static_cast<IUsable&>(hero).Use(2) && !hero.Use(1));
  EXPECT(!type.find_function("Kill")->meta("Hidden") && type.find_function("Fill")->meta("Hidden"));
  EXPECT(!type.find_function("Score_Implementation"));

  const Function& fill = *type.find_function("Fill");
  std::vector<int32> items;
  EXPECT(fill.call<int32>(items, 7) == 1 && items[0] == 7 && !fill.meta("DisplayName"));
  EXPECT(fill.parameters()[0].meta("ref") && fill.parameters()[1].meta("DisplayName") == "With");

  ClassBuilder builder("BP_Hero", type);
  builder.override_event("OnHit", [](AHero&, float damage) { return static_cast<int32>(damage) * 2; });
  builder.override_event("Score", [](AHero& self, int32 bonus) { return -self.Score_Implementation(bonus); });
  AHero& scripted = *cast<AHero>(*new_object(*builder.build()));
  EXPECT(scripted.OnHit(4) == 8 && scripted.Score(1) == -101 && hero.OnHit(4) == 0);
}

int main() {
  EXPECT(initialize());
  check_enums();
  check_structs();
  check_classes();
  AHero& hero = **new_object<AHero>();
  check_properties(hero);
  check_functions(hero);
}
