#include "read/constant.h"

#include "compat.h"
#include "mark/specifier_parser.h"

#include <clang/Lex/MacroInfo.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>
#include <llvm/ADT/StringExtras.h>

#include <charconv>

using namespace clang;

namespace inlay::plugin {
namespace {

using Number = std::optional<std::string>;

template <class Float> std::string shortest(Float value) {
  char digits[32];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), value).ptr};
}

Number format(const APValue* value) {
  if (value && value->isInt())
    return llvm::toString(value->getInt(), 10);
  if (!value || !value->isFloat())
    return std::nullopt;
  llvm::APFloat number = value->getFloat();
  if (&number.getSemantics() == &llvm::APFloat::IEEEsingle())
    return shortest(number.convertToFloat());
  bool inexact = false;
  number.convert(llvm::APFloat::IEEEdouble(), llvm::RoundingMode::NearestTiesToEven, &inexact);
  return shortest(number.convertToDouble());
}

Number negate(Number number) {
  if (number)
    number = number->starts_with('-') ? number->substr(1) : "-" + *number;
  return number;
}

class Evaluator {
public:
  Evaluator(Importer& importer, const Decl* user) : importer_(importer), user_(user) {}

  Number evaluate(StringRef text) {
    if (text.consume_front("-"))
      return negate(evaluate(text));
    if (Number literal = normalize_number(text); literal && !llvm::isAlpha(text.front()))
      return literal;
    if (Number macro = macro_value(&importer_.context.Idents.get(text)))
      return macro;

    SmallVector<StringRef> path;
    text.split(path, "::");
    if (path.front().empty())
      return value_in(importer_.context.getTranslationUnitDecl(), ArrayRef(path).drop_front());
    const auto* own_scope = dyn_cast<TagDecl>(user_);
    for (const DeclContext* scope = own_scope ? own_scope : user_->getDeclContext(); scope;
         scope = scope->getParent()) {
      if (find(scope, path.front()))
        return value_in(scope, path);
      if (Number argument = template_argument(scope, text))
        return argument;
    }
    return std::nullopt;
  }

private:
  NamedDecl* find(const DeclContext* scope, StringRef name) const {
    if (!isa<TagDecl>(scope) && !scope->isFileContext())
      return nullptr;
    LookupResult found(importer_.sema, &importer_.context.Idents.get(name), user_->getLocation(),
                       Sema::LookupOrdinaryName);
    found.suppressDiagnostics();
    importer_.sema.LookupQualifiedName(found, const_cast<DeclContext*>(scope));
    return found.isSingleResult() ? found.getFoundDecl() : nullptr;
  }

  Number value_in(const DeclContext* scope, ArrayRef<StringRef> path) {
    NamedDecl* found = scope ? find(scope, path.front()) : nullptr;
    if (!found)
      return std::nullopt;
    if (path.size() > 1)
      return value_in(scope_of(found), path.drop_front());
    if (const auto* enumerator = dyn_cast<EnumConstantDecl>(found))
      return llvm::toString(enumerator->getInitVal(), 10);

    auto* variable = dyn_cast<VarDecl>(found);
    if (!variable || !variable->getType().isConstQualified())
      return std::nullopt;
    // A member of a template has no initializer until something uses it.
    importer_.thunks.trials().run([&] {
      importer_.sema.MarkVariableReferenced(user_->getLocation(), variable);
      return true;
    });
    const VarDecl* initialized = variable->getInitializingDeclaration();
    return initialized && initialized->hasInit() ? format(initialized->evaluateValue())
                                                 : std::nullopt;
  }

  static const DeclContext* scope_of(const NamedDecl* decl) {
    if (const auto* alias = dyn_cast<TypedefNameDecl>(decl))
      decl = alias->getUnderlyingType()->getAsTagDecl();
    else if (const auto* self = dyn_cast<CXXRecordDecl>(decl); self && self->isInjectedClassName())
      return self->getParent();
    if (const auto* tag = dyn_cast_if_present<TagDecl>(decl))
      return tag->getDefinition();
    return dyn_cast_if_present<NamespaceDecl>(decl);
  }

  static Number template_argument(const DeclContext* scope, StringRef name) {
    const auto* specialization = dyn_cast<ClassTemplateSpecializationDecl>(scope);
    const CXXRecordDecl* pattern =
        specialization ? specialization->getTemplateInstantiationPattern() : nullptr;
    if (!pattern)
      return std::nullopt;
    for (const auto& [parameter, argument] :
         llvm::zip(*pattern->getDescribedTemplateParams(),
                   specialization->getTemplateInstantiationArgs().asArray()))
      if (parameter->getName() == name && argument.getKind() == TemplateArgument::Integral)
        return llvm::toString(argument.getAsIntegral(), 10);
    return std::nullopt;
  }

  /// A macro's value is refused rather than guessed unless it is a number or another constant.
  Number macro_value(IdentifierInfo* name) {
    const Preprocessor& preprocessor = importer_.sema.PP;
    const MacroInfo* macro = preprocessor.getMacroInfo(name);
    if (!macro || !macro->isObjectLike() || !expanding_.insert(name).second)
      return std::nullopt;
    std::string text;
    for (const Token& token : macro->tokens())
      text += preprocessor.getSpelling(token);
    StringRef body = text;
    while (body.starts_with("(") && body.ends_with(")"))
      body = body.drop_front().drop_back();
    return body.empty() ? std::nullopt : evaluate(body);
  }

  Importer& importer_;
  const Decl* user_;
  llvm::SmallPtrSet<IdentifierInfo*, 4> expanding_;
};

} // namespace

std::optional<std::string> evaluate_constant(Importer& importer, const Decl* user, StringRef text) {
  return text.empty() ? std::nullopt : Evaluator(importer, user).evaluate(text);
}

} // namespace inlay::plugin
