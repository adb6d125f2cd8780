// What the specifiers of the object system say of a class, and a value that holds a class.
#ifndef INLAY_OBJECT_CLASSES_H
#define INLAY_OBJECT_CLASSES_H

#include <inlay/reflect/type_of.h>

namespace inlay {

enum class ClassFlag : std::uint8_t {
  // Inherited, until a subclass sets them to `false`.
  Config,
  Transient,
  Deprecated,
  // Not inherited.
  Abstract, ///< By the specifier, or by a pure virtual function.
  Interface,
  Object, ///< It is `inlay::Object`, or derives from it.
};

INLAY_API bool has_flag(const Class& type, ClassFlag flag);
/// The class that the outer of its objects must have, by `Within` on it or a base; or null.
INLAY_API const Class* within(const Class& type);
/// Its bases, at any depth, that are marked `Interface`.
INLAY_API Snapshot<List<Class>> interfaces(const Class& type);

/// The value that `ClassData = Struct` stores once for a class. A subclass shares that of its base,
/// until it overrides it or names a struct of its own.
INLAY_API Result<Ref> class_data(const Class& type);
/// The same, to be changed. The class first gets a copy of its own, which its subclasses then
/// share.
INLAY_API Result<Ref> override_class_data(const Class& type);

template <class Data> Result<const Data&> class_data(const Class& type) {
  return class_data(type).and_then([](const Ref& data) { return data.get<const Data&>(); });
}
template <class Data> Result<Data&> override_class_data(const Class& type) {
  return override_class_data(type).and_then([](const Ref& data) { return data.get<Data&>(); });
}

namespace detail {

INLAY_API Result<void> check_subclass(const Class& type, const Type& base);

} // namespace detail

/// Holds `T`, a class derived from it, or nothing. By reflection it is set from a `const Class*` or
/// from the name of a class.
template <class T> class Subclass {
public:
  Subclass() = default;
  Subclass(decltype(nullptr)) {}
  template <class Derived>
    requires std::is_base_of_v<T, Derived>
  Subclass(Subclass<Derived> other) : type_(other.get()) {}

  template <class Derived = T>
    requires std::is_base_of_v<T, Derived>
  static Subclass of() {
    return Subclass(type_of<Derived>());
  }
  static Result<Subclass> of(const Class& type) {
    return detail::check_subclass(type, detail::type_for<T>()).transform([&] {
      return Subclass(type);
    });
  }

  const Class* get() const { return type_; }
  const Class* operator->() const { return type_; }
  const Class& operator*() const { return *type_; }
  explicit operator bool() const { return type_; }
  bool operator==(const Subclass&) const = default;

private:
  explicit Subclass(const Class& type) : type_(&type) {}

  const Class* type_ = nullptr;
};

} // namespace inlay

#endif
