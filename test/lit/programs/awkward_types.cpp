// Marking a type that compiled before neither breaks the build nor adds a warning, and what cannot
// be done to it is an error at run time.
// RUN: %cxx -std=c++23 -I%S/Inputs -Wall -Wextra -Werror %s %libs -o %t && %t
#include "expect.h"

#include <atomic>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <queue>
#include <source_location>
#include <vector>

using inlay::call;
using inlay::get;
using inlay::type_of;

struct Incomplete;
struct NoEquality {};
template <class T>
struct Explodes {
  static_assert(sizeof(T) == 0);
};

/// For each of these, the standard traits claim something that does not compile.
struct INLAY() Liars {
  bool operator==(const Liars&) const = default;
  std::queue<std::unique_ptr<int>> queue;
  std::vector<NoEquality> incomparable;
  std::list<std::mutex> pinned;
  std::vector<std::atomic<int>> atomics;
};
struct INLAY() NeverUsed {
  std::unique_ptr<Incomplete> owner;
  std::vector<Explodes<int>>* elements;
  INLAY()
  void take(Explodes<char>& /*bomb*/) {}
};
struct INLAY() Greedy {
  Greedy() = default;
  template <class T>
  Greedy(T&& source) : value(source.nothing) {}
  void* operator new(std::size_t) = delete;
  void operator&() = delete;
  int value = 1;
};

struct INLAY() Extensions {
  volatile int shaky = 2;
  _BitInt(7) narrow : 5 = -3;
  _Float16 half = 1.5;
  _Complex float complex = 0;
  float lanes [[gnu::vector_size(16)]] = {};
  int Extensions::* member = &Extensions::anchor;
  decltype([] {}) closure;
  [[deprecated]] static inline int old = 4;
  static int never_defined;
  int anchor = 5;
  char flexible[];
};

template <class Derived>
struct INLAY() Mixin {
  INLAY()
  int twice() { return 2 * static_cast<Derived*>(this)->value; }
  INLAY()
  auto broken() { return Derived::nothing; }
};
struct INLAY() Modern : Mixin<Modern> {
  INLAY()
  int by_copy(this Modern self) { return ++self.value; }
  INLAY()
  static int operator()(int number) { return number; }
  INLAY()
  int operator[](int row, int column) const { return row * column; }
  INLAY()
  int apply(std::function<int(int)> step = [](int x) { return x + 1; }) { return step(value); }
  INLAY()
  unsigned line(std::source_location at = std::source_location::current()) { return at.line(); }
  INLAY()
  int variadic(int first, ...) { return first; }
  int value = 3;
};

struct INLAY() Key {
  int id = 6;
};
template <>
struct std::hash<Key> {
  std::size_t operator()(const Key& key) const { return key.id + salt.size(); }
  std::string salt = std::string(40, 's');
};

template <class T>
int size_of_local() {
  struct INLAY() Local {
    INLAY()
    int size() const { return sizeof(T); }
  };
  return *call<int>(Local(), "size");
}

int main() {
  Liars liars;
  EXPECT_ERROR("cannot be copied", inlay::Value::of(liars));
  EXPECT_ERROR("cannot be compared", inlay::Ref(liars).equals(liars));
  EXPECT_ERROR("cannot be moved", inlay::Container::of(liars, "atomics")->resize(1));
  EXPECT(!inlay::find_class("NeverUsed")->can_destroy());
  EXPECT(get<int>(*type_of<Greedy>().create(), "value") == 1);

  Extensions extensions;
  EXPECT(inlay::set(extensions, "shaky", 7) && extensions.shaky == 7);
  EXPECT(*get<_BitInt(7)>(extensions, "narrow") == -3);
  EXPECT(*get<_Float16>(extensions, "half") == 1.5);
  EXPECT(extensions.**get<int Extensions::*>(extensions, "member") == 5);
  EXPECT(get<int>(extensions, "old") == 4);
  EXPECT_ERROR("has no definition", get<int>(extensions, "never_defined"));
  EXPECT_ERROR("out of range", get<char>(extensions, "flexible[0]"));

  Modern modern;
  EXPECT(call<int>(modern, "by_copy") == 4 && call<int>(modern, "twice") == 6);
  EXPECT(call<int>(modern, "operator()", 2) == 2 && call<int>(modern, "operator[]", 2, 3) == 6);
  EXPECT(call<int>(modern, "apply") == 4 && call<int>(modern, "variadic", 1) == 1);
  EXPECT(call<unsigned>(modern, "line") == type_of<Modern>().find_function("line")->line());
  EXPECT_ERROR("does not compile", call<void>(modern, "broken"));

  Key key;
  EXPECT(inlay::Ref(key).hash() == std::size_t{46});
  EXPECT(size_of_local<char>() == 1 && size_of_local<long>() == 8);
}
