#include "mark/unreal.h"

#include "mark/mark.h"
#include "mark/numbers.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/StringExtras.h>

using namespace clang;

namespace inlay::plugin {

/// The specifiers of one of Unreal's macros, while Inlay's are added to them.
class Translation {
public:
  Translation(const Decl* decl, std::vector<Specifier>& specifiers)
      : decl_(decl), specifiers_(specifiers) {
    for (Specifier& specifier : std::exchange(specifiers, {}))
      add(std::move(specifier));
  }

  /// The name of the marked declaration.
  std::string name() const {
    const auto* named = dyn_cast<NamedDecl>(decl_);
    return named ? named->getNameAsString() : "";
  }
  /// Whether its class has a member called `name`.
  bool has_sibling(StringRef name) const {
    return !decl_->getDeclContext()->lookup(&decl_->getASTContext().Idents.get(name)).empty();
  }

  Specifier* find(StringRef key, bool is_meta = false) const {
    for (Specifier& specifier : specifiers_)
      if (specifier.is_meta == is_meta && key.equals_insensitive(specifier.key))
        return &specifier;
    return nullptr;
  }
  bool has(StringRef key, bool is_meta = false) const {
    const Specifier* specifier = find(key, is_meta);
    return specifier && !StringRef(specifier->value).equals_insensitive("false");
  }
  bool has_any(ArrayRef<StringRef> keys) const {
    return llvm::any_of(keys, [&](StringRef key) { return has(key); });
  }

  /// Adds one of Inlay's keys, unless the user has given it.
  void imply(StringRef key, std::string value = "true") {
    if (find(key))
      return;
    Specifier& specifier = specifiers_.emplace_back();
    specifier.key = key;
    specifier.form = value == "true" ? Specifier::Form::Bare : Specifier::Form::Name;
    specifier.value = std::move(value);
  }
  void remove(const Specifier* specifier) {
    specifiers_.erase(specifiers_.begin() + (specifier - specifiers_.data()));
  }

private:
  /// A key may be repeated. A list such as `HideCategories` then grows, and the last of any other
  /// value counts.
  void add(Specifier specifier) {
    const Key* key = find_key(specifier.key);
    if (key && key->value == Key::Value::Number)
      unquote_number(specifier);
    Specifier* earlier = find(specifier.key, specifier.is_meta);
    if (!earlier)
      specifiers_.push_back(std::move(specifier));
    else if (key || specifier.is_meta || specifier.form == Specifier::Form::Bare)
      *earlier = std::move(specifier);
    else
      earlier->value += "," + specifier.value;
  }

  /// As in `ClampMin = "-0.5f"`.
  static void unquote_number(Specifier& specifier) {
    StringRef text = StringRef(specifier.value).trim();
    const bool is_negative = !text.consume_front("+") && text.consume_front("-");
    if (specifier.form != Specifier::Form::String || text.empty() || llvm::isAlpha(text.front()))
      return;
    if (const std::optional<std::string> digits = normalize_number(text)) {
      specifier.value = (is_negative ? "-" : "") + *digits;
      specifier.form = Specifier::Form::Number;
    }
  }

  const Decl* decl_;
  std::vector<Specifier>& specifiers_;
};

namespace {

void translate_class(Translation& mark) {
  mark.imply("MarkedOnly");
  if (mark.has("NonTransient"))
    mark.imply("Transient", "false");
  if (const Specifier* data = mark.find("SparseClassDataType"))
    mark.imply("ClassData", data->value);
}

void translate_interface(Translation& mark) {
  translate_class(mark);
  mark.imply("Interface");
}

void translate_enum(Translation& mark) {
  // By `Bitflags` alone, the values are the numbers of bits.
  if (mark.has("Bitflags", /*is_meta=*/true) &&
      mark.has("UseEnumValuesAsMaskValuesInEditor", /*is_meta=*/true))
    mark.imply("Flags");
}

void translate_property(Translation& mark) {
  if (mark.has_any({"VisibleAnywhere", "VisibleDefaultsOnly", "VisibleInstanceOnly"}))
    mark.imply("ReadOnly");
  else if (!mark.has_any({"EditAnywhere", "EditDefaultsOnly", "EditInstanceOnly", "ReadOnly"}))
    mark.imply("Hidden");
  if (mark.has("GlobalConfig"))
    mark.imply("Config");
  if (mark.has("SkipSerialization"))
    mark.imply("Transient");

  const std::string name = mark.name();
  if (StringRef former = name; former.consume_back("_DEPRECATED")) {
    mark.imply("Deprecated");
    mark.imply("Was", former.str());
  }
  if (const Specifier* setter = mark.find("Setter"); setter && setter->value == "None") {
    mark.remove(setter);
  } else if (setter && setter->form == Specifier::Form::Bare) {
    mark.remove(setter);
    mark.imply("Setter", "Set" + name);
  }
}

void translate_function(Translation& mark) {
  if (!mark.has("CallInEditor") && !mark.has("CallInEditor", /*is_meta=*/true))
    mark.imply("Hidden");

  // With no network, a remote call is a local one.
  const std::string implementation = mark.name() + "_Implementation";
  const bool is_native =
      mark.has("BlueprintNativeEvent") ||
      (mark.has_any({"Server", "Client", "NetMulticast"}) && mark.has_sibling(implementation));
  if (is_native || mark.has("BlueprintImplementableEvent"))
    mark.imply("Event");
  if (is_native)
    mark.imply("Native", implementation);
}

void translate_nothing(Translation& /*mark*/) {}

constexpr UnrealMacro unreal_macros[] = {
    {"UCLASS", target::record, "classes", translate_class},
    {"USTRUCT", target::record, "classes", translate_class},
    {"UINTERFACE", target::record, "classes", translate_interface},
    {"UENUM", target::enumeration, "enums", translate_enum},
    {"UPROPERTY", target::data_member, "data members", translate_property},
    {"UFUNCTION", target::member_function, "member functions", translate_function},
    {"UPARAM", target::parameter, "parameters", translate_nothing},
    {"UMETA", target::enumerator, "enumerators", translate_nothing},
};

} // namespace

const UnrealMacro* find_unreal_macro(StringRef annotation) {
  if (annotation.consume_front(unreal_prefix))
    for (const UnrealMacro& macro : unreal_macros)
      if (macro.name == annotation)
        return &macro;
  return nullptr;
}

bool is_idle(const UnrealMacro& macro, const Decl* decl) {
  if (macro.targets != target::parameter)
    return false;
  if (!isa<ParmVarDecl>(decl))
    return isa<FunctionDecl>(decl);
  const auto* function = dyn_cast<FunctionDecl>(decl->getDeclContext());
  return !function || !function->isFirstDecl() || !is_marked(function);
}

ParsedSpecifiers parse_mark(StringRef text, const UnrealMacro* macro, const Decl* decl) {
  const ASTContext& context = decl->getASTContext();
  ParsedSpecifiers parsed = parse_specifiers(
      text, {context.getSourceManager(), context.getLangOpts(), context.getTargetInfo()},
      macro ? Grammar::Unreal : Grammar::Inlay);
  if (macro) {
    Translation translation(decl, parsed.specifiers);
    macro->translate(translation);
  }
  return parsed;
}

} // namespace inlay::plugin
