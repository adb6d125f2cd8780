// The choices and the limits of a save and of a load.
#ifndef INLAY_SERIAL_OPTIONS_H
#define INLAY_SERIAL_OPTIONS_H

#include <inlay/reflect/forward.h>
#include <inlay/reflect/text.h>

#include <string>
#include <vector>

namespace inlay {

class Object;

/// The most arrays and objects that may enclose one another in a save.
inline constexpr unsigned max_save_depth = 1000;
/// The most bytes in a save.
inline constexpr std::size_t max_save_size = std::size_t{1} << 31;

struct SaveOptions {
  /// Leaves out the members that are as their constructors made them.
  bool only_changes = false;
  /// Saves only the properties that have this specifier. A nested struct in which no property has
  /// it is saved whole.
  Text only_with = {};
  /// Also saves the objects of the package `Transient` that the saved ones point to, in place of
  /// their paths.
  bool reachable_objects = false;
};

/// A list of messages that a load adds to: one for each part of the input that it skipped.
class SkipList {
public:
  SkipList() = default;
  SkipList(std::vector<std::string>* list)
      : list_(list), add_([](void* list, Text message) {
          static_cast<std::vector<std::string>*>(list)->emplace_back(message.data(),
                                                                     message.size());
        }) {}

  explicit operator bool() const { return list_; }
  void add(Text message) const { add_(list_, message); }

private:
  void* list_ = nullptr;
  void (*add_)(void* list, Text message) = nullptr;
};

struct LoadOptions {
  /// Given a `std::vector<std::string>*`, the load skips what does not fit and lists it there.
  SkipList lenient = {};
  /// Where new objects live if their outer is not in the save. Null means the package `Transient`.
  Object* outer = nullptr;
  /// The most bytes of elements and objects that the load may create. 0 means 64 MiB plus 1,024
  /// times the size of the input.
  std::size_t max_memory = 0;
};

} // namespace inlay

#endif
