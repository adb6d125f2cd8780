// Walks a path, and does something to what it finds at the end.
#include "reflect/call/invoke.h"
#include "reflect/call/overloads.h"
#include "reflect/link/contents.h"
#include "reflect/link/dynamic_type.h"
#include "reflect/link/properties.h"
#include "reflect/shape/shape.h"
#include "reflect/support/message.h"
#include "reflect/value/member_lookup.h"
#include "reflect/value/parse.h"
#include "reflect/value/path_reader.h"
#include "reflect/value/property.h"

namespace inlay {
namespace detail {
namespace {

/// Each getter on a path holds its value on the stack while the rest is walked.
constexpr unsigned max_accessor_depth = 256;

Result<void> parse_key(const Type& type, const Step& step, const std::string& text,
                       Temporary& key) {
  return key.fill(type, [&](void* storage) -> Result<void> {
    if (step.form == Step::QuotedIndex && type.is<char>() && text.size() == 1)
      return *static_cast<char*>(storage) = text[0], Result<void>();
    return parse(type, storage, text);
  });
}

Result<Place> apply_index(const Place& owner, const Step& step) {
  const Place container = container_in(owner);
  if (!container.type)
    return fail({*owner.type, " is not a container"});
  if (container.type->kind() != Kind::Map && container.type->kind() != Kind::Set) {
    const std::optional<Number> position = parse_integer(step.text);
    if (!position || position->is_negative || step.form != Step::Index)
      return fail({quoted(step.text), " is not a position in a ", *container.type});
    return checked_at(container, static_cast<std::size_t>(position->magnitude));
  }
  const std::string text = step.unescaped();
  Temporary key;
  if (const Result<void> parsed = parse_key(element_of(*container.type), step, text, key); !parsed)
    return parsed.error();
  return shape_of(*container.type).find(container, key.place());
}

/// `first` or `second` of a pair.
std::optional<Place> named_element(const Place& owner, std::string_view name) {
  const abi::Array<abi::Element>& elements = table_of(*owner.type).elements;
  for (std::uint32_t index = 0; index < elements.count; ++index)
    if (name == elements[index].name.c_str())
      return shape_of(*owner.type).at(owner, index);
  return std::nullopt;
}

class Walk {
public:
  explicit Walk(std::string_view path, bool is_change = false)
      : path_(path), reader_(path), is_change_(is_change) {}
  Walk(const Walk&) = delete;
  Walk& operator=(const Walk&) = delete;

  Result<void> run(const Place& root, const char* verb) {
    catch_up();
    Result<void> result = from(root);
    return result ? std::move(result) : explain(root, verb, result.error());
  }

protected:
  ~Walk() = default;

  /// The path ends at an element, or is empty.
  virtual Result<void> at_place(const Place& place) = 0;
  /// The path ends in `name`, which is to be looked up in `object`.
  virtual Result<void> at_name(Place object, std::string_view name) {
    if (const Property* property = find_property_in(object, name))
      return at_property(object, *property);
    const std::optional<Place> element = named_element(object, name);
    return element ? at_place(*element) : no_such_property(object, name);
  }
  virtual Result<void> at_property(const Place& object, const Property& property) {
    return through(object, property);
  }

  /// Walks the rest of the path from the value of a property that may have accessors.
  virtual Result<void> through(const Place& object, const Property& property) {
    Temporary holder;
    Result<Place> value = locate(property, object, holder);
    if (!value)
      return value.error();
    // A change would bypass the setter, or be lost with the getter's result.
    if (property.setter() || holder.address())
      value->flags |= Place::Const;
    return from(*value);
  }

  Result<void> from(Place place) {
    while (!reader_.at_end()) {
      const Result<Place> owner = follow(place);
      if (!owner)
        return owner.error();
      if (is_change_)
        enter(*owner);
      const Result<Step> step = reader_.next();
      if (!step)
        return step.error();
      const bool was_wrapped = std::exchange(place, *owner).type != owner->type;
      if (was_wrapped && step->form == Step::Index && step->text == "0" &&
          !container_in(place).type)
        continue; // As in C++, `pointer[0]` is its target.
      if (step->form == Step::Name && reader_.at_end())
        return at_name(place, step->text);

      const Property* property =
          step->form == Step::Name ? find_property_in(place, step->text) : nullptr;
      if (property && (property->getter() || property->setter()))
        return ++accessor_depth_ > max_accessor_depth
                   ? fail({"it passes more than ", max_accessor_depth, " getters and setters"})
                   : through(place, *property);
      const Result<Place> next = descend(place, *step, property);
      if (!next)
        return next.error();
      place = *next;
    }
    return at_place(place);
  }

  /// The innermost object on the path so far that must hear of a change.
  Notice notice_;

private:
  void enter(const Place& owner) {
    std::string_view rest = path_.substr(reader_.so_far().size());
    rest.remove_prefix(rest.starts_with('.'));
    notice_.enter(owner, rest);
  }

  static Result<Place> descend(const Place& owner, const Step& step, const Property* property) {
    Temporary unused;
    if (property)
      return locate(*property, owner, unused);
    if (step.form != Step::Name)
      return apply_index(owner, step);
    if (const std::optional<Place> element = named_element(owner, step.text))
      return *element;
    return no_such_property(owner, step.text);
  }

  [[gnu::cold]] Error explain(const Place& root, const char* verb, const Error& cause) const {
    const bool is_midway = !reader_.at_end() && !reader_.so_far().empty();
    return fail({"cannot ", verb, " ", quoted(path_), " of ", Ref(root).type(), ": ",
                 is_midway ? join({"at ", quoted(reader_.so_far()), ", "}) : "", cause});
  }

  std::string_view path_;
  PathReader reader_;
  bool is_change_;
  unsigned accessor_depth_ = 0;
};

class Get final : public Walk {
public:
  Get(std::string_view path, const Destination& out) : Walk(path), out_(out) {}

private:
  Result<void> at_place(const Place& place) override { return deliver(place, out_); }
  Result<void> at_property(const Place& object, const Property& property) override {
    return read_property(property, object, out_);
  }

  const Destination& out_;
};

class Set final : public Walk {
public:
  Set(std::string_view path, const Place& value) : Walk(path, /*is_change=*/true), value_(value) {}

private:
  Result<void> at_place(const Place& place) override { return assign(place, value_, notice_); }
  Result<void> at_property(const Place& object, const Property& property) override {
    return write_property(property, object, value_, notice_);
  }

  /// Changes a copy of the value, and hands that to the setter. A pointer is only passed through.
  Result<void> through(const Place& object, const Property& property) override {
    if (!property.setter() || property.type().kind() == Kind::Pointer)
      return Walk::through(object, property);
    Temporary copy;
    const Notice outer = std::exchange(notice_, {});
    return copy
        .fill(property.type(),
              [&](void* storage) {
                return read_property(property, object, {&property.type(), storage, Passing::Value});
              })
        .and_then([&] { return from(copy.place()); })
        .and_then([&] { return write_property(property, object, copy.place(), outer); });
  }

  const Place& value_;
};

class Refer final : public Walk {
public:
  using Walk::Walk;
  Place found;

private:
  Result<void> at_place(const Place& place) override {
    if (place.has(Place::Transient))
      return fail({"it is part of a temporary"});
    found = place;
    return {};
  }
};

class Call final : public Walk {
public:
  Call(std::string_view path, Span<Ref> arguments, const Destination& out)
      : Walk(path), arguments_(arguments), out_(out) {}

private:
  Result<void> at_place(const Place& /*place*/) override {
    return fail({"the path does not end in the name of a function"});
  }
  Result<void> at_name(Place object, std::string_view name) override {
    const Overloads* overloads = find_functions_in(object, name);
    return overloads ? invoke_best(*overloads, &object, arguments_, out_)
                     : no_such_function(object, name);
  }

  Span<Ref> arguments_;
  const Destination& out_;
};

/// The member that all of `path` names in the class of `object`, or null. Most paths are one name.
template <class Members>
[[gnu::always_inline]] inline auto* find_directly(const Ref& object, std::string_view path) {
  const Type* type = whole_type(object.place());
  return type ? part<Members>(*type).find(path) : nullptr;
}

template <class Kind, class... Args>
[[gnu::noinline]] Result<void> walk(const Ref& object, const char* verb, const Args&... arguments) {
  return Kind(arguments...).run(object.place(), verb);
}

} // namespace

Result<void> read_path(const Ref& object, Text path, const Destination& out) {
  if (const Property* found = find_directly<PropertyIndex>(object, path);
      found && try_plain_read(*found, object.place(), out))
    return {};
  return walk<Get>(object, "get", path, out);
}

Result<void> call_path(const Ref& object, Text path, Span<Ref> arguments, const Destination& out) {
  if (const Overloads* found = find_directly<Functions>(object, path);
      found && try_direct_call(*found->handle, object.place(), arguments, out))
    return {};
  return walk<Call>(object, "call", path, arguments, out);
}

} // namespace detail

Result<void> set(const Argument& object, Text path, const Argument& value) {
  using namespace detail;
  if (const Property* found = find_directly<PropertyIndex>(object, path);
      found &&
      try_plain_write(*found, object.place(), value.place(), Notice::of(object.place(), path)))
    return {};
  return walk<Set>(object, "set", path, value.place());
}

Result<Ref> Ref::at(Text path) const {
  // Whoever made this reference answers for its lifetime.
  detail::Place root = place_;
  root.flags &= ~detail::Place::Transient;
  detail::Refer walk(path);
  return walk.run(root, "refer to").transform([&] { return Ref(walk.found); });
}

} // namespace inlay
