#include "read/container/reader.h"

#include "mark/validation.h"
#include "read/classify.h"

#include <clang/AST/RecordLayout.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace inlay::plugin {

bool ContainerReader::unwrap(CXXRecordDecl* adapter) {
  wrapper_ = adapter;
  const Expr* contents = probe([&](Body& body) { return self(body); });
  if (!contents || !contents->isLValue() || !contents->getType()->isRecordType() ||
      !importer.thunks.complete(contents->getType(), request.location)) {
    wrapper_ = nullptr;
    return false;
  }
  type = bare(contents->getType(), context);
  return true;
}

Expr* ContainerReader::self(Body& body) const {
  Expr* object = body.self(request.type);
  return wrapper_ ? body.call(body.lookup(wrapper_, "contents"), object) : object;
}

QualType ContainerReader::member_type(StringRef name) const {
  LookupResult found(importer.sema, &context.Idents.get(name), request.location,
                     Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  importer.sema.LookupQualifiedName(found, type->getAsCXXRecordDecl());
  const auto* alias = found.getAsSingle<TypedefNameDecl>();
  return alias ? alias->getUnderlyingType().getCanonicalType() : QualType();
}

static std::optional<std::uint64_t> find_field(const CXXRecordDecl* record, StringRef name) {
  if (!record)
    return std::nullopt;
  const ASTRecordLayout& layout = record->getASTContext().getASTRecordLayout(record);
  for (const CXXBaseSpecifier& specifier : record->bases()) {
    const CXXRecordDecl* base = specifier.getType()->getAsCXXRecordDecl();
    if (const auto inner = specifier.isVirtual() ? std::nullopt : find_field(base, name))
      return layout.getBaseClassOffset(base).getQuantity() + *inner;
  }
  for (const FieldDecl* field : record->fields())
    if (const auto inner =
            field->getName() == name ? 0 : find_field(field->getType()->getAsCXXRecordDecl(), name))
      return (layout.getFieldOffset(field->getFieldIndex()) / 8) + *inner;
  return std::nullopt;
}

std::optional<std::uint64_t> ContainerReader::field_offset(StringRef name) const {
  return wrapper_ ? std::nullopt : find_field(type->getAsCXXRecordDecl(), name);
}

bool ContainerReader::declares(StringRef name) const {
  return !find_methods(importer.sema, type->getAsCXXRecordDecl(), name).empty();
}

Expr* ContainerReader::probe(Expression expression) const {
  return importer.thunks.probe(request.location, expression);
}

model::Element& ContainerReader::add_element(QualType element) {
  model::Element& added = table.elements.emplace_back();
  added.type = importer.use(element, request.need);
  added.is_const = is_const(element, context);
  return added;
}

model::Element& ContainerReader::add_target(QualType target) {
  model::Element& added = add_element(target);
  added.type.layout = 0;
  return added;
}

model::Symbol ContainerReader::make(ThunkFactory::Recipe recipe) const {
  return importer.thunks.make(request.location, request.need.linking(), recipe);
}

bool ContainerReader::add(abi::Operation operation, ThunkFactory::Recipe recipe) {
  const model::Symbol thunk = make(recipe);
  table.add(operation, thunk);
  return !thunk.empty();
}

bool ContainerReader::add_effect(abi::Operation operation, Expression expression) {
  return add(operation, [&](Body& body) { return body.discard(expression(body)); });
}

bool ContainerReader::add_value(abi::Operation operation, QualType result, Expression expression) {
  return add(operation,
             [&](Body& body) { return body.give(body.convert(expression(body), result)); });
}

bool ContainerReader::add_address(abi::Operation operation, Expression expression) {
  return add(operation, [&](Body& body) { return body.give_address(expression(body)); });
}

bool ContainerReader::add_size(StringRef name) {
  return add_value(abi::Operation::Size, context.getSizeType(),
                   [&](Body& body) { return call(body, name); });
}

/// A class that inherits a container's interface and adds data of its own is more than its
/// elements. An empty base, as in CRTP, is no container.
static bool extends_a_container(const CXXRecordDecl* record) {
  const auto declares = [&](StringRef name) {
    return !record->lookup(&record->getASTContext().Idents.get(name)).empty();
  };
  return !is_standard(record) && !record->field_empty() && !declares("begin") && !declares("get") &&
         !declares("has_value") &&
         !record->forallBases([](const CXXRecordDecl* base) { return base->isEmpty(); });
}

bool read_by_shape(ContainerReader& reader) {
  if (extends_a_container(reader.type->getAsCXXRecordDecl()))
    return false;
  const model::Table blank = reader.table;
  for (const auto read : {read_string, read_array, read_tuple, read_variant, read_associative,
                          read_sequence, read_optional, read_smart_pointer}) {
    if (read(reader))
      return true;
    reader.table = blank;
  }
  return false;
}

} // namespace inlay::plugin
