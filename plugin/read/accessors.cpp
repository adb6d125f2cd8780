#include "read/accessors.h"

#include "diagnostics.h"
#include "mark/mark.h"
#include "mark/validation.h"
#include "read/classify.h"
#include "read/function.h"

using namespace clang;

namespace inlay::plugin {

model::Field read_getter(const CXXMethodDecl* decl, const model::Function& getter) {
  model::Field property;
  property.declaration = getter.declaration;
  const Specifiers specifiers(decl);
  if (const Specifier* name = specifiers.find("Property"); name->form != Specifier::Form::Bare)
    property.declaration.name = name->value;
  property.type = getter.result;
  property.getter = getter;
  property.access = getter.access;
  property.flags.set(abi::FieldFlag::Marked);
  property.flags.set(abi::FieldFlag::Computed);
  property.flags.set(abi::FieldFlag::Static, decl->isStatic());
  return property;
}

/// How well `method` serves as the setter of `property`: higher is better, and 0 is not at all.
static unsigned fitness(Importer& importer, const CXXMethodDecl* method,
                        const model::Field& property) {
  if (method->isDeleted() || method->getNumNonObjectParams() == 0 ||
      method->getMinRequiredExplicitArguments() > 1 ||
      (property.flags.has(abi::FieldFlag::Static) && !method->isStatic()))
    return 0;
  const QualType parameter = method->getNonObjectParameter(0)->getType();
  if (importer.names.of(bare(parameter, importer.context)).text != property.type.name)
    return 1;
  return parameter->isRValueReferenceType() ? 2 : 3;
}

void read_setter(Importer& importer, const NamedDecl* decl, const CXXRecordDecl* owner,
                 model::Field& property) {
  const Specifiers specifiers(decl);
  const Specifier* name = specifiers.find("Setter");
  if (!name)
    return;

  CXXMethodDecl* best = nullptr;
  unsigned best_fitness = 0;
  bool is_ambiguous = false;
  for (CXXMethodDecl* method : find_methods(importer.sema, owner, name->value)) {
    const unsigned candidate = fitness(importer, method, property);
    if (candidate > best_fitness)
      best = method;
    if (candidate >= best_fitness)
      is_ambiguous = candidate == best_fitness;
    best_fitness = std::max(best_fitness, candidate);
  }
  if (best && !is_ambiguous)
    property.setter = read_function(importer, best, owner);
  else
    error(importer.context.getDiagnostics(), mark_location(decl),
          "%select{no|more than one}0 function named '%1' can set '%2' from one argument")
        << (best != nullptr) << name->value << property.declaration.name;
}

} // namespace inlay::plugin
