// Bases of every kind, hidden names, the dynamic type and casts.
#include "support.h"

#include <vector>

namespace inheritance {

struct INLAY(Category = Top, Tint = red) Top {
  virtual ~Top() = default;
  int shared = 1;
  INLAY(Cost = 3) virtual int weight() const { return 1; }
};
struct INLAY() Left : virtual Top {
  int side = 2;
};
struct INLAY(Tint = blue) Right : virtual Top {
  int side = 3;
  INLAY() int weight() const override { return 2; }
};
struct INLAY() Bottom : Left, Right {
  long padding[5] = {};
  INLAY() int weight() const override { return 3; }
};

TEST(Inheritance, AVirtualBaseIsFoundFromEverySide) {
  Bottom bottom;
  Left& left = bottom;
  Right alone;
  const inlay::Property& shared = *inlay::type_of<Top>().find_property("shared");
  EXPECT_OK(shared.set(left, 8));
  EXPECT_OK(shared.set(alone, 9));
  EXPECT_EQ(bottom.shared, 8);
  EXPECT_EQ(alone.shared, 9);
  EXPECT_EQ(names_of(inlay::type_of<Bottom>().properties()), "shared side side padding");

  Top* top = &bottom;
  EXPECT_EQ(&inlay::class_of(*top), &inlay::type_of<Bottom>());
  EXPECT_EQ(inlay::Ref(*top).address(), &bottom);
  EXPECT_EQ(inlay::cast<Right>(top), static_cast<Right*>(&bottom));
  EXPECT_EQ(inlay::cast<Right>(&std::as_const(left)), static_cast<Right*>(&bottom));
  EXPECT_EQ(inlay::cast<Left>(static_cast<Top*>(&alone)), nullptr);
  EXPECT_EQ(inlay::cast<Left>(static_cast<Top*>(nullptr)), nullptr);
}

TEST(Inheritance, ANameInTwoBasesIsAmbiguous) {
  Bottom bottom;
  EXPECT_EQ(inlay::type_of<Bottom>().find_property("side"), nullptr);
  EXPECT_ERROR("write 'inheritance::Left::side' or 'inheritance::Right::side'",
               inlay::get<int>(bottom, "side"));
  EXPECT_EQ(inlay::get<int>(bottom, "Right::side"), 3);
  EXPECT_EQ(inlay::get<int>(static_cast<Left&>(bottom), "side"), 2);
}

TEST(Inheritance, AnOverrideLinksToWhatItOverrides) {
  const inlay::Function& weight = *inlay::type_of<Bottom>().find_function("weight");
  EXPECT_EQ(weight.overridden()->owner(), &inlay::type_of<Right>());
  EXPECT_EQ(weight.overridden()->overridden()->owner(), &inlay::type_of<Top>());
  EXPECT_EQ(weight.overridden()->overridden()->overridden(), nullptr);
  EXPECT_EQ(inlay::type_of<Bottom>().functions().size(), 1U);
  EXPECT_EQ(inlay::type_of<Top>().find_function("weight")->call<int>(Bottom()), 3);
}

TEST(Inheritance, MetadataIsInheritedOnRequest) {
  const inlay::Class& bottom = inlay::type_of<Bottom>();
  EXPECT_EQ(bottom.meta("Category"), std::nullopt);
  EXPECT_EQ(bottom.inherited_meta("Category"), "Top");
  EXPECT_EQ(bottom.inherited_meta("Tint"), "blue");
  EXPECT_EQ(bottom.inherited_meta("Absent"), std::nullopt);
  EXPECT_EQ(bottom.find_function("weight")->inherited_meta("cost"), "3");
}

struct INLAY() Node {
  virtual ~Node() = default;
  int id = 0;
  INLAY() int get_id() const { return id; }
};
struct INLAY() First : Node {};
struct INLAY() Second : Node {};
struct INLAY() Twice : First, Second {};

TEST(Inheritance, ARepeatedBaseIsTheOneThatWasMeant) {
  Twice twice;
  Second& second = twice;
  second.id = 2;
  EXPECT_ERROR("more than one 'inheritance::Node'", inlay::get<int>(twice, "id"));
  EXPECT_EQ(inlay::get<int>(second, "id"), 2);
  EXPECT_EQ(inlay::call<int>(second, "get_id"), 2);
  EXPECT_EQ(inlay::get<int>(twice, "Second::id"), 2);
  EXPECT_EQ(inlay::cast<First>(static_cast<Node*>(&second)), static_cast<First*>(&twice));
  EXPECT_EQ(inlay::Ref(twice).as<Node>(), nullptr);
}

struct Empty {};
struct Open {
  int open = 4;
};
class Middle : public Node {
  [[maybe_unused]] int closed_ = 0;
};
class INLAY() Mixed : public Empty, public Middle, Open {
public:
  std::string id = "hides";
  INLAY() std::string get_id(int times) const { return std::string(times, 'x'); }
};

TEST(Inheritance, UnmarkedEmptyAndPrivateBases) {
  Mixed mixed;
  const inlay::Class& type = inlay::type_of<Mixed>();
  ASSERT_EQ(type.bases().size(), 3U);
  EXPECT_EQ(type.bases()[1].type->kind(), inlay::Kind::Opaque);
  EXPECT_EQ(type.bases()[2].access, inlay::Access::Private);
  EXPECT_TRUE(type.is_a(inlay::type_of<Node>()));
  EXPECT_EQ(inlay::get<int>(mixed, "open"), 4);
  EXPECT_EQ(inlay::cast<Open>(&mixed)->open, 4);
  EXPECT_EQ(inlay::cast<Mixed>(static_cast<Node*>(&mixed)), &mixed);
}

TEST(Inheritance, AHiddenMemberStaysReachable) {
  Mixed mixed;
  EXPECT_EQ(inlay::get<std::string>(mixed, "id"), "hides");
  EXPECT_OK(inlay::set(mixed, "inheritance::Node::id", 6));
  EXPECT_EQ(inlay::type_of<Mixed>().find_property("Node::id")->get<int>(mixed), 6);
  EXPECT_EQ(inlay::call<std::string>(mixed, "get_id", 2), "xx");
  EXPECT_EQ(inlay::call<int>(mixed, "Node::get_id"), 6);
  EXPECT_EQ(inlay::call<int>(mixed, "get_id"), 6);
}

struct Unreflected : Bottom {
  std::string extra = "kept";
};

TEST(Inheritance, AnUnreflectedClassAnswersWithItsNearestBase) {
  Unreflected object;
  Left& left = object;
  EXPECT_EQ(&inlay::class_of(left), &inlay::type_of<Bottom>());
  EXPECT_EQ(inlay::Ref(left).type().name(), "inheritance::Unreflected");
  EXPECT_EQ(inlay::cast<Right>(&left), static_cast<Right*>(&object));
  EXPECT_EQ(inlay::get<long>(left, "padding[1]"), 0);
  EXPECT_EQ(inlay::Value::of(left)->as<Unreflected>()->extra, "kept");
}

struct INLAY() Slot {
  Node node;
  Node* any = nullptr;
  First* first = nullptr;
};

TEST(Inheritance, NothingIsSliced) {
  Slot slot;
  First first;
  Node& base = first;
  EXPECT_ERROR("would slice it", inlay::set(slot, "node", base));
  EXPECT_OK(inlay::set(slot, "any", &first));
  EXPECT_OK(inlay::set(slot, "first", slot.any));
  EXPECT_EQ(slot.first, &first);
  EXPECT_ERROR("points to a 'inheritance::Node'", inlay::set(slot, "first", &slot.node));
}

struct INLAY() Shape {
  virtual ~Shape() = default;
  INLAY() virtual double area() const = 0;
};
struct Square : Shape {
  double area() const override { return 4; }
};

TEST(Inheritance, AnAbstractClassIsCalledButNotCreated) {
  EXPECT_TRUE(inlay::type_of<Shape>().is_abstract());
  EXPECT_ERROR("it is abstract", inlay::type_of<Shape>().create());
  EXPECT_EQ(inlay::call<double>(Square(), "area"), 4);
}

struct INLAY() Row : std::vector<int> {
  int width = 1;
};

TEST(Inheritance, AContainerAsABase) {
  Row row;
  row.push_back(5);
  EXPECT_EQ(inlay::get<int>(row, "[0]"), 5);
  EXPECT_EQ(inlay::Value::of(row)->as<Row>()->at(0), 5);
}

} // namespace inheritance
