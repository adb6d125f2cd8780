#include "serial/config/originals.h"

#include "serial/save/save.h"

#include <inlay/object/defaults.h>

#include <map>
#include <mutex>

namespace inlay::serial {
namespace {

struct Originals {
  std::mutex mutex;
  std::map<std::pair<const Type*, const Property*>, std::string> texts;
};

Originals& originals() {
  [[clang::no_destroy]] static Originals all;
  return all;
}

} // namespace

Result<std::string> text_of(const Ref& value) {
  return detail::as_string(save(value, detail::Format::Text));
}

Result<std::string> text_of(const Class& type, const Property& property) {
  return default_object(type).and_then([&](const Ref& object) {
    if (property.is_stored())
      return property.ref(object).and_then([](const Ref& value) { return text_of(value); });
    return property.get<Value>(object).and_then([](const Value& value) { return text_of(value); });
  });
}

void remember_original(const Class& type, const Property& property) {
  if (const Result<std::string> text = text_of(type, property)) {
    const std::scoped_lock lock(originals().mutex);
    originals().texts.try_emplace({&type, &property}, *text);
  }
}

std::optional<std::string> original_of(const Type& type, const Property& property) {
  const std::scoped_lock lock(originals().mutex);
  const auto found = originals().texts.find({&type, &property});
  return found == originals().texts.end() ? std::nullopt : std::optional(found->second);
}

bool is_configured(const Type& type, const Property& property) {
  const std::optional<std::string> original = original_of(type, property);
  return original && text_of(*type.as_class(), property) != *original;
}

} // namespace inlay::serial
