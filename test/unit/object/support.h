// What the tests of the object system share.
#ifndef INLAY_TEST_UNIT_OBJECT_SUPPORT_H
#define INLAY_TEST_UNIT_OBJECT_SUPPORT_H

#include "../support.h"

#include <inlay/object.h>

#include <atomic>

/// Each test starts with no garbage and an empty log.
class ObjectTest : public testing::Test {
public:
  static inline std::string log;

protected:
  void SetUp() override {
    inlay::collect_garbage();
    log.clear();
  }
  void TearDown() override { inlay::collect_garbage(); }

  template <class T> static T* make(inlay::Outer outer = {}, inlay::Text name = {}) {
    return *inlay::new_object<T>(outer, name);
  }
};

/// Counts its live objects. Default objects hold some for good, so tests look at differences.
struct Counted {
  static inline std::atomic<int> alive = 0;

  Counted() { ++alive; }
  Counted(const Counted& /*other*/) : Counted() {}
  Counted& operator=(const Counted&) = default;
  ~Counted() { --alive; }
};

inline void note(std::string_view entry) {
  (ObjectTest::log += ObjectTest::log.empty() ? "" : " ") += entry;
}

/// The names of some objects, separated by spaces.
inline std::string object_names(inlay::Span<inlay::Object*> objects) {
  std::string text;
  for (const inlay::Object* object : objects)
    (text += text.empty() ? "" : " ") += object->name();
  return text;
}

#endif
