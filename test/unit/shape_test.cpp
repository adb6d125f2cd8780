// The user's own containers and pointers, in the shapes that real libraries give them.
#include "support.h"

#include <list>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace shape {

/// It names no `value_type`, and has no `resize`.
template <class T> class Stack {
public:
  auto begin() { return items_.begin(); }
  std::size_t size() const { return items_.size(); }
  void push_back(T item) { items_.push_back(item); }
  void erase(std::vector<T>::iterator at) { items_.erase(at); }

private:
  std::vector<T> items_;
};

/// It names no `element_type`.
template <class T> class Handle {
public:
  explicit Handle(T* target = nullptr) : target_(target) {}
  T* get() const { return target_; }
  T* operator->() const { return target_; }

private:
  T* target_;
};

/// Its `get` is only a getter.
class Cache {
public:
  int* get() { return &value_; }

private:
  int value_ = 0;
};

/// A map whose interface is in a CRTP base, and which has no `emplace`.
template <class Derived> class MapInterface {
public:
  using key_type = int;
  using mapped_type = std::string;
  using value_type = std::pair<const int, std::string>;
  auto begin() { return items().begin(); }
  auto end() { return items().end(); }
  auto find(int key) { return items().find(key); }
  auto insert(value_type item) { return items().insert(std::move(item)); }
  std::size_t size() { return items().size(); }

private:
  friend Derived;
  MapInterface() = default;
  auto& items() { return static_cast<Derived*>(this)->items_; }
};
class Map : public MapInterface<Map> {
  friend MapInterface;
  std::map<int, std::string> items_;
};

struct Point {
  int x = 1;
};
struct Sized {
  explicit Sized(int size) : size(size) {}
  int size;
};

struct INLAY() Shapes {
  Stack<int> stack;
  Handle<Point> handle;
  Cache cache;
  Map map;
  std::list<Sized> sized;
  std::unique_ptr<int> owned = std::make_unique<int>(3);
  std::shared_ptr<std::vector<int>> shared = std::make_shared<std::vector<int>>(2, 7);
  std::optional<int*> maybe;
  std::map<std::u8string, int> words = {{u8"größe", 4}};
};

TEST(Shape, NeedsNoMemberTypes) {
  Point point;
  Shapes shapes;
  shapes.handle = Handle(&point);
  EXPECT_OK(inlay::Container::of(shapes, "stack")->add(5));
  EXPECT_EQ(inlay::get<int>(shapes, "stack[0]"), 5);
  EXPECT_OK(inlay::set(shapes, "handle.x", 2));
  EXPECT_EQ(point.x, 2);
  EXPECT_EQ(inlay::Ref(shapes.cache).type().kind(), inlay::Kind::Opaque);
}

TEST(Shape, MayComeFromAnEmptyBase) {
  Shapes shapes;
  const std::string text = "a value that is too long for the small buffer";
  EXPECT_OK(inlay::Container::of(shapes, "map")->put(1, text));
  EXPECT_EQ(shapes.map.find(1)->second, text);
  EXPECT_EQ(inlay::get<std::string>(shapes, "map[1]"), text);
}

TEST(Shape, ResizesAnElementAtATimeIfItMust) {
  Shapes shapes;
  EXPECT_OK(inlay::Container::of(shapes, "stack")->resize(3));
  EXPECT_EQ(shapes.stack.size(), 3U);
  EXPECT_OK(inlay::Container::of(shapes, "stack")->clear());
  EXPECT_EQ(shapes.stack.size(), 0U);

  shapes.sized = {Sized(1), Sized(2), Sized(3)};
  EXPECT_OK(inlay::Container::of(shapes, "sized")->resize(1));
  EXPECT_ERROR("cannot be default-constructed", inlay::Container::of(shapes, "sized")->resize(2));
  ASSERT_EQ(shapes.sized.size(), 1U);
  EXPECT_EQ(shapes.sized.front().size, 1);
}

TEST(Shape, APathEndsInTheTargetOfAPointer) {
  Point point;
  Shapes shapes;
  shapes.handle = Handle(&point);
  EXPECT_OK(inlay::set(shapes, "owned[0]", 4));
  EXPECT_EQ(*shapes.owned, 4);
  EXPECT_ERROR("is not a container", inlay::get<int>(shapes, "owned[1]"));
  EXPECT_ERROR("is empty", inlay::get<int>(shapes, "maybe[0]"));
  shapes.maybe = shapes.owned.get();
  EXPECT_EQ(inlay::get<int>(shapes, "maybe[0]"), 4);
  EXPECT_EQ(inlay::get<int>(shapes, "shared[0]"), 7);
  EXPECT_EQ(inlay::get<int>(shapes, "handle->x"), 1);
  EXPECT_EQ(inlay::get<int>(shapes, R"(words["größe"])"), 4);
}

} // namespace shape
