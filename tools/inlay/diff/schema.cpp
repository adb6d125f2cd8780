#include "diff/schema.h"

#include "diff/type_name.h"
#include "dump.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace inlay::tool {
namespace {

/// One object of a dump. What it lacks reads as empty.
class Entry {
public:
  explicit Entry(const json::Value& value) : object_(value.getAsObject()) {}

  const json::Value& operator[](StringRef key) const {
    static const json::Value nothing = nullptr;
    const json::Value* value = object_ ? object_->get(key) : nullptr;
    return value ? *value : nothing;
  }
  std::string text(StringRef key) const { return (*this)[key].getAsString().value_or("").str(); }
  ArrayRef<json::Value> list(StringRef key) const {
    const json::Array* array = (*this)[key].getAsArray();
    return array ? ArrayRef(array->data(), array->size()) : ArrayRef<json::Value>();
  }
  bool has_flag(StringRef flag) const { return is_contained(list("flags"), json::Value(flag)); }

  StringRef meta(StringRef key) const {
    if (const json::Object* all = (*this)["meta"].getAsObject())
      for (const auto& [name, value] : *all)
        if (key.equals_insensitive(name))
          return value.getAsString().value_or("");
    return "";
  }
  bool has_specifier(StringRef key) const { return !meta(key).empty() && meta(key) != "false"; }

private:
  const json::Object* object_;
};

SavedMember read_property(const Entry& property) {
  const bool is_loaded = !property.has_flag("static") && !property.has_specifier("Transient") &&
                         (!property.has_flag("computed") || !property.text("setter").empty());
  return {.name = property.text("name"),
          .was = split_list(property.meta("Was")),
          .type = property.text("type"),
          .bit_width = static_cast<unsigned>(property["bit_width"].getAsUINT64().value_or(0)),
          .is_saved = is_loaded && !property.has_specifier("Deprecated"),
          .is_loaded = is_loaded};
}

SavedType read_type(const Entry& entry) {
  SavedType type;
  type.name = entry.text("name");
  type.was = split_list(entry.meta("Was"));
  type.removed = split_list(entry.meta("Removed"));
  type.underlying_type = entry.text("underlying_type");
  type.has_upgrade = entry.has_specifier("Upgrade");
  type.is_transient = entry.has_specifier("Transient");
  type.is_abstract = entry.has_flag("abstract") || entry.has_specifier("Abstract");
  entry.meta("Version").getAsInteger(10, type.version);
  for (const json::Value& flag : entry.list("flags"))
    type.flags.emplace_back(flag.getAsString().value_or(""));
  for (const json::Value& base : entry.list("bases"))
    type.bases.push_back(Entry(base).text("name"));
  for (const json::Value& property : entry.list("properties"))
    type.members.push_back(read_property(Entry(property)));

  // Of several names for one value, the first is saved.
  std::vector<json::Value> values;
  for (const json::Value& listed : entry.list("enumerators")) {
    const Entry enumerator(listed);
    type.members.push_back({.name = enumerator.text("name"),
                            .was = split_list(enumerator.meta("Was")),
                            .type = {},
                            .is_saved = !is_contained(values, enumerator["value"])});
    values.push_back(enumerator["value"]);
  }
  return type;
}

/// `owner` is empty for free functions.
void read_forms(const Entry& scope, const std::string& owner, Schema& schema) {
  for (const json::Value& listed : scope.list("functions")) {
    const Entry function(listed);
    const ArrayRef<json::Value> parameters = function.list("parameters");
    const bool has_object = !owner.empty() && !function.has_flag("static");
    if (function.has_specifier("SavedForm") && parameters.size() + has_object == 1)
      schema.forms.emplace(has_object ? owner : Entry(parameters[0]).text("type"),
                           function.text("result"));
  }
}

Expected<std::string> dump_of(StringRef path) {
  if (sys::fs::is_regular_file(path))
    if (const auto file = MemoryBuffer::getFile(path)) {
      StringRef text = (*file)->getBuffer();
      text.consume_front("\xEF\xBB\xBF");
      if (text.ltrim().starts_with("{"))
        return text.str();
    }
  std::string text;
  raw_string_ostream out(text);
  if (Error error = dump({.file = path, .glob = "*", .json = true}, out))
    return error;
  return text;
}

} // namespace

Expected<Schema> Schema::read(StringRef path) {
  const auto refuse = [&](const Twine& cause) {
    return createFileError(path, createStringError(cause));
  };
  Expected<std::string> text = dump_of(path);
  if (!text)
    return text.takeError();
  Expected<json::Value> parsed = json::parse(*text);
  if (!parsed)
    return refuse("is not valid JSON: " + toString(parsed.takeError()));
  const Entry root(*parsed);
  if (!root["types"].getAsArray())
    return refuse("is not the output of 'inlay dump --json'");

  Schema schema;
  for (const json::Value& listed : root.list("types")) {
    const Entry entry(listed);
    const std::string name = entry.text("name");
    if (name.empty() || entry.text("kind").empty())
      return refuse("has a type without a name or a kind");
    if (entry["clash"] == true)
      return refuse("has several layouts of '" + name + "'; see 'inlay dump'");
    schema.types.emplace(name, read_type(entry));
    read_forms(entry, name, schema);
  }
  read_forms(root, "", schema);
  return schema;
}

bool SavedType::answers_to(StringRef saved_name) const {
  // A former name is taken from the type's own scope, or from any around it.
  return name == saved_name || any_of(was, [&](StringRef former) {
           StringRef scope = saved_name;
           return scope.consume_back(former) &&
                  (scope.empty() || (scope.ends_with("::") && name.starts_with(scope)));
         });
}

const SavedType* Schema::find(const std::string& name) const {
  const auto found = types.find(name);
  return found == types.end() ? nullptr : &found->second;
}

const SavedType* Schema::find_renamed(const std::string& name) const {
  if (const SavedType* same = find(name))
    return same;
  const auto found = find_if(types, [&](const auto& one) { return one.second.answers_to(name); });
  return found == types.end() ? nullptr : &found->second;
}

std::vector<const SavedType*> Schema::lineage(const SavedType& type) const {
  std::vector<const SavedType*> all = {&type};
  for (std::size_t index = 0; index < all.size(); ++index)
    for (const std::string& name : all[index]->bases)
      if (const SavedType* base = find(name); base && !is_contained(all, base))
        all.push_back(base);
  return all;
}

} // namespace inlay::tool
