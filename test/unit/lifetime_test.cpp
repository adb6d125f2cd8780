// Creating, copying, moving, destroying, comparing and hashing.
#include "support.h"

#include <atomic>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stack>
#include <variant>
#include <vector>

namespace lifetime {

using Owner = std::unique_ptr<int>;

struct INLAY() Base {
  virtual ~Base() = default;
  virtual int kind() const { return 1; }
  Tracked first{1};
  char tail = 't';
};
class INLAY() Derived : public Base {
public:
  int kind() const override { return 2; }
  int secret() const { return secret_.value(); }
  char in_padding = 'p';
  std::string name = "a name that is too long for the small buffer";
  std::vector<Tracked> many = std::vector<Tracked>(2);
  Tracked pair[2];
  unsigned bits : 3 = 5;

private:
  Tracked secret_{9};
};

TEST(Lifetime, MembersAreCopiedMovedAndDestroyedOneByOne) {
  {
    Derived original;
    original.name += "!";
    auto copy = inlay::Value::of(static_cast<Base&>(original));
    const Derived& copied = *copy->as<Derived>();
    EXPECT_EQ(Tracked::alive, 12);
    EXPECT_EQ(copy->as<Base>()->kind(), 2);
    EXPECT_EQ(copied.name, original.name);
    EXPECT_TRUE(copied.secret() == 9 && copied.bits == 5 && copied.in_padding == 'p');

    const int copies = Tracked::copies;
    auto moved = inlay::Value::of(inlay::Ref(original).moved());
    EXPECT_EQ(Tracked::copies, copies + 1); // The base declares a destructor, so it has no move.
    EXPECT_EQ(original.secret(), -1);
    EXPECT_EQ(moved->as<Derived>()->many.size(), 2U);

    EXPECT_OK(inlay::Ref(original).set(*copy));
    EXPECT_EQ(original.secret(), 9);
    EXPECT_EQ(original.name, copied.name);
  }
  EXPECT_EQ(Tracked::alive, 0);
}

TEST(Lifetime, ACopyThatThrowsLeavesNothingBehind) {
  const Derived original;
  for (int allowed = 0; allowed < 6; ++allowed) {
    Tracked::copies_until_throw = allowed;
    EXPECT_THROW((void)inlay::Value::of(original), std::runtime_error);
    EXPECT_EQ(Tracked::alive, 6);
  }
}

class INLAY() Small {
public:
  int number = 1;
  char letter = 'a';
};
struct INLAY() Tucked : Small {
  char tucked = 'z';
};

TEST(Lifetime, AssigningABaseLeavesItsTailPaddingAlone) {
  static_assert(sizeof(Tucked) == sizeof(Small));
  Tucked from, to;
  from.letter = 'b', from.tucked = 'y';
  EXPECT_OK(inlay::Ref(static_cast<Small&>(to)).set(static_cast<Small&>(from)));
  EXPECT_TRUE(to.letter == 'b' && to.tucked == 'z');
}

struct Undefined;
/// Claims every operation, as a container does.
template <class T> class Liar {
public:
  Liar() = default;
  Liar(const Liar& other) : held_(other.held_) {}
  Liar(Liar&&) noexcept = default;
  bool operator==(const Liar& other) const { return held_.no_such_member == other.held_; }

private:
  T held_;
};
template <class T> struct INLAY() With {
  T value;
};
struct INLAY() Tree {
  std::vector<Tree> children;
  std::map<int, Tree> named;
};
struct INLAY() Owning {
  std::vector<Owning> children;
  std::map<int, Owning> named;
  std::vector<Owner> owned;
};

template <class T> std::string abilities() {
  const inlay::Type& type = inlay::type_of<T>();
  return std::string(type.can_construct() ? "new " : "") + (type.can_copy() ? "copy " : "") +
         (type.can_move() ? "move " : "") + (type.can_assign() ? "assign " : "") +
         (type.can_destroy() ? "delete" : "");
}

TEST(Lifetime, ATypeAllowsWhatWouldReallyCompile) {
  const std::string all = "new copy move assign delete", move_only = "new move delete";
  EXPECT_EQ(abilities<With<std::vector<Owner>>>(), move_only);
  EXPECT_EQ(abilities<With<std::deque<Owner>>>(), move_only);
  EXPECT_EQ((abilities<With<std::map<int, std::vector<Owner>>>>()), move_only);
  EXPECT_EQ(abilities<With<std::optional<std::vector<Owner>>>>(), move_only);
  EXPECT_EQ((abilities<With<std::variant<int, std::vector<Owner>>>>()), move_only);
  EXPECT_EQ(abilities<With<std::stack<Owner>>>(), move_only);
  EXPECT_EQ(abilities<With<Liar<Owner>>>(), move_only);
  EXPECT_EQ(abilities<With<Liar<int>>>(), "new copy move delete");
  EXPECT_EQ(abilities<With<std::mutex>>(), "new delete");
  EXPECT_EQ(abilities<With<std::atomic<int>>>(), "new delete");
  EXPECT_EQ(abilities<With<std::function<void()>>>(), all);
  EXPECT_EQ(abilities<With<const std::string>>(), "new copy move delete");
  EXPECT_EQ(abilities<With<int&>>(), "copy move delete");
  EXPECT_TRUE(inlay::type_of<With<std::vector<Owner>>>().can_move_assign());
  EXPECT_FALSE(inlay::type_of<With<const std::string>>().can_move_assign());
  EXPECT_EQ(abilities<Tree>(), all);
  EXPECT_EQ(abilities<Owning>(), move_only);
  EXPECT_FALSE(inlay::type_of<With<std::unique_ptr<Undefined>>>().can_destroy());
  EXPECT_FALSE(inlay::type_of<With<Liar<int>>>().properties()[0].type().can_compare());
  EXPECT_ERROR("since it holds 'std::vector<std::unique_ptr<int>>'",
               inlay::Value::of(*inlay::type_of<With<std::vector<Owner>>>()
                                     .create()
                                     ->as<const With<std::vector<Owner>>>()));
}

class INLAY() NoDestructor {
  ~NoDestructor() = default;
};
class INLAY() Singleton {
  Singleton() = default;
  Singleton(const Singleton&); // NOLINT(modernize-use-equals-delete): the old way
};
struct INLAY() NoDefault {
  explicit NoDefault(int /*unused*/) {}
};
template <class T> struct INLAY() BadDefault {
  BadDefault() : value(T::missing) {}
  virtual ~BadDefault() = default;
  virtual void broken() { T::missing(); }
  T value;
};

TEST(Lifetime, PrivateDeletedAndMissingMembers) {
  EXPECT_ERROR("cannot be destroyed", inlay::type_of<NoDestructor>().create());
  EXPECT_ERROR("cannot be default-constructed", inlay::type_of<Singleton>().create());
  EXPECT_ERROR("cannot be default-constructed", inlay::type_of<NoDefault>().create());
  EXPECT_ERROR("no marked constructor", inlay::type_of<NoDefault>().create(1));
  static_assert(std::is_class_v<BadDefault<int>> && alignof(BadDefault<int>) >= 1);
  EXPECT_ERROR("cannot be default-constructed", inlay::type_of<BadDefault<int>>().create());
  EXPECT_FALSE(inlay::type_of<Singleton>().can_copy());
}

struct INLAY() Zeroed {
  int number;
  Small* pointer;
  int Small::* member;
};

TEST(Lifetime, CreationIsValueInitialization) {
  auto made = inlay::type_of<Zeroed>().create();
  const Zeroed& zeroed = *made->as<Zeroed>();
  EXPECT_TRUE(zeroed.number == 0 && !zeroed.pointer && !zeroed.member);
  EXPECT_EQ(inlay::type_of<double>().create()->get<double>(), 0);
  EXPECT_EQ(inlay::type_of<std::string>().create("text")->get<std::string>(), "text");
}

struct INLAY() Key {
  int id = 0;
  std::vector<std::string> tags;
  bool operator==(const Key&) const = default;
};
struct INLAY() Truthy {
  int id = 1;
  operator bool() const { return id; }
};

} // namespace lifetime

template <> struct std::hash<lifetime::Key> {
  std::size_t operator()(const lifetime::Key& key) const { return key.id * 31U; }
};

namespace lifetime {

TEST(Lifetime, ComparesAndHashesAsTheTypeDoes) {
  const Key key{.id = 2, .tags = {"a"}};
  EXPECT_EQ(inlay::Ref(key).equals(key), true);
  EXPECT_EQ(inlay::Ref(key).equals(Key{.id = 2, .tags = {}}), false);
  EXPECT_EQ(inlay::Ref(key.tags).equals(std::vector<std::string>{"a"}), true);
  EXPECT_EQ(inlay::Ref(key.tags[0]).equals("b"), false);
  EXPECT_EQ(inlay::Ref(key).hash(), 62U);
  EXPECT_EQ(inlay::Ref(key.tags[0]).hash(), std::hash<std::string>()("a"));

  const double zero = 0, nan = NAN;
  EXPECT_EQ(inlay::Ref(zero).equals(-0.0), true);
  EXPECT_EQ(inlay::Ref(nan).equals(nan), false);

  const Truthy truthy;
  EXPECT_ERROR("cannot be compared", inlay::Ref(truthy).equals(truthy));
  EXPECT_ERROR("cannot be hashed", inlay::Ref(truthy).hash());
}

TEST(Lifetime, AValueOwnsWhatItHolds) {
  inlay::Value number = *inlay::Value::of(5);
  inlay::Value record = *inlay::type_of<Derived>().create();
  const Derived* address = record.as<Derived>();
  std::swap(number, record);
  EXPECT_EQ(record.get<int>(), 5);
  EXPECT_EQ(number.as<Derived>(), address);
  EXPECT_EQ(number.as<Small>(), nullptr);
  EXPECT_ERROR("const", inlay::set(std::as_const(number), "name", "x"));

  number = inlay::Value();
  EXPECT_EQ(Tracked::alive, 0);
  EXPECT_TRUE(number.type().is<void>());
  EXPECT_ERROR("refers to nothing", number.get<int>());
}

} // namespace lifetime
