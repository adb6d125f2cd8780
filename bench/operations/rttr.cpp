// RTTR. Strings use its by-reference policy, to spare a copy.
#include "harness.h"
#include "subjects.h"

#include <rttr/registration>

namespace with_rttr {

enum class Kind { KINDS };

struct L0 {
  virtual ~L0() = default;
  RTTR_ENABLE()
  MEMBERS(0, )
};
#define LEVEL(name, n, base)                                                                       \
  struct name : base {                                                                             \
    RTTR_ENABLE(base) MEMBERS(n, )                                                                 \
  };
DERIVED_LEVELS(LEVEL)

static rttr::string_view to_rttr(std::string_view text) { return {text.data(), text.size()}; }
static std::string_view to_std(const rttr::string_view& text) { return {text.data(), text.size()}; }

template <int N> [[clang::optnone]] void register_filler() {
  rttr::registration::class_<typename game::Map<N>::Actor>(
      to_rttr(types.all[N])); // NOLINT(bugprone-unused-raii)
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define REGISTER(name, n, ...)                                                                     \
  rttr::registration::class_<name>(#name)                                                          \
      .constructor<>()(rttr::policy::ctor::as_raw_ptr)                                             \
      .property("health" #n, &name::health##n)                                                     \
      .property("speed" #n, &name::speed##n)                                                       \
      .property("visible" #n, &name::visible##n)                                                   \
      .property("label" #n, &name::label##n)(rttr::policy::prop::as_reference_wrapper)             \
      .method("scale" #n, &name::scale##n);
// NOLINTEND(bugprone-macro-parentheses)

static void register_all() {
  []<int... N>(std::integer_sequence<int, N...>) {
    for (void (*register_one)() : {&register_filler<N>...})
      register_one();
  }(std::make_integer_sequence<int, type_count>());
  []<int... N>(std::integer_sequence<int, N...>) {
    rttr::registration::enumeration<Kind>("Kind")(rttr::value(to_rttr(kinds.all[N]), Kind(N))...);
  }(std::make_integer_sequence<int, 8>());
  REGISTER(L0, 0)
  DERIVED_LEVELS(REGISTER)
}

static void add_lookups() {
  const rttr::type type = rttr::type::get<L5>();
  const rttr::enumeration kind = rttr::type::get<Kind>().get_enumeration();
  add(
      "find type/rttr", [](int i) { return rttr::type::get_by_name(to_rttr(types.view[i])); },
      [](const auto& found, int i) { return is_type_size(found.get_sizeof(), i); });
  add(
      "find property/rttr", [=](int i) { return type.get_property(to_rttr(fields.view[i])); },
      [](const auto& found, int i) { return is_field_name(to_std(found.get_name()), i); });
  add(
      "visit 24 properties/rttr",
      [=](int) {
        int sum = 0;
        for (const rttr::property& property : type.get_properties())
          sum += property.get_name()[0];
        return sum;
      },
      is_sum_of_initials);
  add(
      "enum to name/rttr", [=](int i) { return to_std(kind.value_to_name(Kind(kinds.index[i]))); },
      is_kind_name);
  add(
      "enum from name/rttr",
      [=](int i) { return Kind(kind.name_to_value(to_rttr(kinds.view[i])).get_value<Kind>()); },
      is_kind);
}

static void add_members() {
  const rttr::type type = rttr::type::get<L5>();
  L5 *object = opaque(new L5), *target = opaque(new L5);
  for (const auto& [which, name, member] :
       {std::tuple<std::string, const char*, int L5::*>{"an int", "health5", &L5::health5},
        {"an inherited int", "health0", &L5::health0}}) {
    const rttr::property health = type.get_property(name);
    add(
        "get " + which + "/rttr",
        [=](int) { return int(health.get_value(*object).get_value<int>()); }, equals(7));
    add(
        "set " + which + "/rttr", [=](int i) { return health.set_value(*target, i); },
        [=](bool done, int i) { return done && target->*member == i; });
  }
  add(
      "get by name/rttr",
      [=](int i) {
        return int(type.get_property(to_rttr(fields.all[4 * methods.index[i]]))
                       .get_value(*object)
                       .get_value<int>());
      },
      equals(7));

  const rttr::property label = type.get_property("label5");
  object->label5 = texts[0];
  add(
      "get a string/rttr",
      [=](int) {
        return label.get_value(*object)
            .get_value<std::reference_wrapper<std::string>>()
            .get()
            .size();
      },
      equals(texts[0].size()));
  add(
      "set a string/rttr",
      [=](int i) {
        return label.set_value(*target, std::ref(const_cast<std::string&>(texts[i % 2])));
      },
      [=](bool done, int i) { return done && target->label5 == texts[i % 2]; });

  const rttr::method scale = type.get_method("scale5");
  add(
      "call by handle/rttr",
      [=](int i) { return int(scale.invoke(*object, i, 2.F).get_value<int>()); }, is_scale5);
  add(
      "call by name/rttr",
      [=](int i) {
        return int(
            type.get_method(to_rttr(methods.view[i])).invoke(*object, i, 2.F).get_value<int>());
      },
      is_scale);

  L0 *base = opaque<L0>(object), *sibling = opaque<L0>(new Sibling);
  add("cast to the class/rttr", [=](int) { return rttr::rttr_cast<L5*>(base); }, equals(object));
  add(
      "cast to a middle base/rttr", [=](int) { return rttr::rttr_cast<L1*>(base); },
      equals(object));
  add("cast that fails/rttr", [=](int) { return rttr::rttr_cast<L5*>(sibling); }, equals(nullptr));
  add(
      "create and destroy/rttr",
      [constructor = type.get_constructor(), destructor = type.get_destructor()](int) {
        rttr::variant made = constructor.invoke();
        const int health = made.get_value<L5*>()->health5;
        return destructor.invoke(made) ? health : -1;
      },
      equals(7));
}

} // namespace with_rttr

void add_rttr() {
  with_rttr::register_all();
  with_rttr::add_lookups();
  with_rttr::add_members();
}
