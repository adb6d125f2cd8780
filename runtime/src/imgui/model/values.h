// What the inspector asks of any value, apart from how to draw it.
#ifndef INLAY_SRC_IMGUI_MODEL_VALUES_H
#define INLAY_SRC_IMGUI_MODEL_VALUES_H

#include <inlay/object.h>
#include <inlay/reflect/layout.h>

#include <exception>
#include <optional>

namespace inlay::imgui {

inline bool has(const Type& type, abi::TypeFlag flag) {
  return representation_of(type).flags.has(flag);
}

/// Whether `declaration` has the specifier `key`, and not as `false`.
inline bool says(const Declaration& declaration, Text key) {
  return declaration.meta(key).value_or("false") != "false";
}

/// `value` as an `Object`, or null.
Object* object_in(const Ref& value);
Ref ref_to(Object& object);
/// Whether `type` is a pointer to an `Object` class, or one that owns nothing to an interface.
bool points_to_objects(const Type& type);
/// Whether `type` is a string, or an array of or a pointer to `char`.
bool is_text(const Type& type);
/// Whether `type` is a pointer, an optional or a variant.
bool is_wrapper(const Type& type);
/// Whether what a wrapper holds is part of it, and so is safe to look at.
bool owns_content(const Type& wrapper);
/// Whether `type` is a sequence, a set, a map or a tuple.
bool is_collection(const Type& type);
inline bool has_keys(const Type& type) {
  return type.kind() == Kind::Map || type.kind() == Kind::Set;
}

/// The class in a `Subclass`, or null.
const Class* class_in(const Ref& subclass);
/// The bits of an enum's value, as `Enum` takes them.
std::uint64_t bits_of(const Ref& enumeration);

/// Runs the user's code. An exception becomes an error, since none may pass through ImGui.
template <class F> auto guarded(F run) -> decltype(run()) {
#if __cpp_exceptions
  try {
    return run();
  } catch (const std::exception& exception) {
    return Error(std::string("exception: ") + exception.what());
  } catch (...) {
    return Error("an exception was thrown");
  }
#else
  return run();
#endif
}

/// The value of a property: in place, or held here if its getter returns a copy.
class Reading {
public:
  Reading() = default;
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  const Result<Ref>& read(const Property& property, const Ref& object);

  Result<Ref> value = Ref();

private:
  Value copy_;
};

} // namespace inlay::imgui

#endif
