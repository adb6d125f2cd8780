// Puts back the qualifiers and keywords that the tables keep as flags.
#include "print/spelling.h"

#include "print/escape.h"
#include "read/members.h"
#include "read/names.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace inlay::tool {

template <class Range, class Spell> static std::string spell_list(Range&& range, Spell spell) {
  std::string list;
  ListSeparator comma;
  for (const auto& element : range)
    list += StringRef(comma).str() + spell(element);
  return list;
}

static std::string spell_meta(const abi::Meta& meta) {
  std::string key = escape(meta.key.c_str());
  const StringRef value = meta.value.c_str();
  if (value == "true")
    return key;
  double number = 0;
  if (value == "false" || !value.getAsDouble(number))
    return key + " = " + escape(value);
  return key + " = \"" + escape(value, /*also=*/"\"\\") + '"';
}

std::string spell_mark(const abi::Declaration& declaration) {
  if (!declaration.notes || declaration.notes->meta.count == 0)
    return {};
  return "INLAY(" + spell_list(declaration.notes->meta, spell_meta) + ")";
}

static std::string spell_base(const abi::Base& base) {
  return name_of(base.access) + std::string(is_virtual(base) ? " virtual " : " ") +
         escape(name_of(base.type));
}

std::string spell_head(const abi::Table& type) {
  std::string head = keyword_of(type);
  head += type.flags.has(abi::TypeFlag::Scoped) ? " class " : " ";
  head += escape(type.declaration.name.c_str());
  const auto is_direct = [](const abi::Base& base) { return base.is_direct; };
  const std::string bases = type.kind == abi::Kind::Enum
                                ? escape(name_of(type.elements[0].type))
                                : spell_list(make_filter_range(type.bases, is_direct), spell_base);
  return bases.empty() ? head : head + " : " + bases;
}

static std::string spell_type(const abi::TypeUse& type, bool is_const) {
  std::string name = escape(name_of(type));
  if (!is_const)
    return name;
  // In front of a pointer, `const` would seem to belong to its target.
  const std::size_t last = name.find_last_of("*>");
  return last != std::string::npos && name[last] == '*' ? name + " const" : "const " + name;
}

static std::string spell_type(const abi::TypeUse& type, abi::Passing passing) {
  std::string name = spell_type(type, passing == abi::Passing::ConstReference);
  if (passing == abi::Passing::Value)
    return name;
  return name + (passing == abi::Passing::RvalueReference ? "&&" : "&");
}

std::string spell_type(const abi::Field& field) {
  using enum abi::FieldFlag;
  return (field.flags.has(Mutable) ? "mutable " : "") +
         spell_type(field.type, field.flags.has(Const)) + (field.flags.has(Reference) ? "&" : "");
}

static std::string spell_parameter(const abi::Parameter& parameter) {
  std::string text = spell_mark(parameter.declaration);
  if (!text.empty())
    text += ' ';
  text += spell_type(parameter.type, parameter.passing);
  if (parameter.declaration.name)
    text += ' ' + escape(parameter.declaration.name.c_str());
  if (parameter.default_text)
    text += " = " + escape(parameter.default_text.c_str());
  return text;
}

std::string spell_function(const abi::Function& function, StringRef name, bool is_member) {
  using enum abi::FunctionFlag;
  std::string text;
  const auto add_if = [&](abi::FunctionFlag flag, const char* word) {
    if (function.flags.has(flag))
      text += word;
  };
  if (!function.flags.has(Constructor)) {
    add_if(Static, is_member ? "static " : "");
    add_if(Virtual, "virtual ");
    text += spell_type(function.result, function.result_passing) + ' ';
  }
  text += escape(name) + '(' + spell_list(function.parameters, spell_parameter) + ')';
  add_if(Const, " const");
  add_if(Volatile, " volatile");
  add_if(Lvalue, " &");
  add_if(Rvalue, " &&");
  add_if(Noexcept, " noexcept");
  add_if(Pure, " = 0");
  return text;
}

std::string spell_value(const abi::Enumerator& enumerator, const abi::Table& type) {
  return type.flags.has(abi::TypeFlag::Signed)
             ? std::to_string(static_cast<std::int64_t>(enumerator.value))
             : std::to_string(enumerator.value);
}

std::string spell_hash(std::uint32_t hash) {
  return utohexstr(hash, /*LowerCase=*/true, /*Width=*/8);
}

} // namespace inlay::tool
