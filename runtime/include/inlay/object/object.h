// The base of every class whose objects have a name and are collected.
#ifndef INLAY_OBJECT_OBJECT_H
#define INLAY_OBJECT_OBJECT_H

#include <inlay/mark.h>
#include <inlay/reflect/cast.h>
#include <inlay/reflect/lookup.h>

namespace inlay {

class Object;
class References;

enum class ObjectFlag : std::uint8_t {
  Default,      ///< A default object, or an object inside one.
  Constructing, ///< Its constructor is running.
  Destroyed,    ///< It waits for the next collection.
  Transient,    ///< It is not to be saved. Its class may say so, or `set_transient`.
};

namespace detail {

/// What handles need to know of an object. Cells are used again, but never freed.
struct Cell {
  Object* object = nullptr;
  const Class* type = nullptr;
  /// Odd while the object is alive. It rises when that ends, and when the cell is used again.
  std::uint64_t generation = 0;
  std::uint32_t roots = 0;
  abi::Flags<ObjectFlag, std::uint8_t> flags;
};

struct ObjectInternals;

/// The cell that `new_object` has ready for `object`. Aborts if there is none.
INLAY_API Cell* claim_cell(const Object* object);

/// `pointer` as a `To*`, as cheaply as the two types allow.
template <class To, class From> To* convert_pointer(From* pointer) {
  if constexpr (requires { static_cast<To*>(pointer); })
    return static_cast<To*>(pointer);
  else
    return cast<To>(pointer);
}

} // namespace detail

/// Where an object lives: in another object, or in a package. Null means the package `Transient`.
class Outer {
public:
  Outer() = default;
  Outer(decltype(nullptr)) {}
  Outer(Object* object) : object_(object) {}
  Outer(const Package& package) : package_(&package) {}

  Object* object() const { return object_; }
  const Package* package() const { return package_; }

private:
  Object* object_ = nullptr;
  const Package* package_ = nullptr;
};

/// Objects come only from `new_object` and `duplicate`, and only the collector frees them. Their
/// memory starts zeroed, and all that is public here works while a constructor runs.
class INLAY(Subclasses, Abstract) Object {
public:
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  const Class& get_class() const { return *cell_->type; }
  /// Unique within its outer. An object that was given none gets one when it is first asked. The
  /// text lasts until the object is renamed or destroyed, and is empty after that.
  INLAY_STD_RESULT std::string_view name() const { return find_name(); }
  /// The object that it lives in; null if it lives directly in a package.
  INLAY_API Object* outer() const;
  /// The package of its outermost object.
  INLAY_API const Package& package() const;
  /// `/Package/Outer.Name`
  INLAY_STD_RESULT std::string path() const {
    const Snapshot<Span<char>> text = spell_path();
    return {text.data(), text.size()};
  }
  /// The objects whose outer it is, oldest first.
  INLAY_API Snapshot<Span<Object*>> children() const;

  bool has_flag(ObjectFlag flag) const { return cell_->flags.has(flag); }
  bool is_default() const { return has_flag(ObjectFlag::Default); }
  bool is_destroyed() const { return has_flag(ObjectFlag::Destroyed); }
  void set_transient(bool on) { cell_->flags.set(ObjectFlag::Transient, on); }

  INLAY_API Result<void> rename(Text name);
  /// Gives it another outer, and with that another name if `name` is not empty.
  INLAY_API Result<void> move_to(Outer outer, Text name = {});

  static void* operator new(std::size_t) = delete;
  static void* operator new[](std::size_t) = delete;

protected:
  Object() : cell_(detail::claim_cell(this)) {}
  virtual ~Object() = default;
  /// A virtual destructor needs one. The collector does not use it.
  static void operator delete(void* /*memory*/) {}

  /// After the constructor, and after `Config` properties have been copied from the default object.
  virtual void on_initialized() {}
  /// Around each change by `inlay::set` or `Property::set` that passes its checks. `path` starts at
  /// this object.
  virtual void before_set(Text /*path*/) {}
  virtual void after_set(Text /*path*/) {}
  /// Once, in `destroy` or in the collection that finds it unreachable. All objects are still
  /// whole.
  virtual void before_destroy() {}
  /// Reports the pointers to objects that the collector cannot see for itself.
  virtual void report_references(References& /*references*/) {}

private:
  friend detail::ObjectInternals;

  INLAY_API Text find_name() const;
  INLAY_API Snapshot<Span<char>> spell_path() const;

  detail::Cell* cell_;
};

namespace detail {

struct ObjectInternals {
  static Cell*& cell(const Object& object) { return const_cast<Object&>(object).cell_; }
  static void initialized(Object& object) { object.on_initialized(); }
  static void notify(Object& object, Text path, bool is_done) {
    is_done ? object.after_set(path) : object.before_set(path);
  }
  static void before_destroy(Object& object) { object.before_destroy(); }
  static void report(Object& object, References& references) {
    object.report_references(references);
  }
  static void destruct(Object& object) { object.~Object(); }
};

} // namespace detail
} // namespace inlay

#endif
