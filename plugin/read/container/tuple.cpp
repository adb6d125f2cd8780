// `std::pair`, `std::tuple` and `std::variant`: a fixed list of types, reached by `std::get`.
#include "read/classify.h"
#include "read/container/reader.h"

using namespace clang;

namespace inlay::plugin {

static bool add_elements(ContainerReader& reader, ArrayRef<QualType> types) {
  for (unsigned index = 0; index < types.size(); ++index) {
    const QualType type = types[index];
    model::Element& element =
        type->isReferenceType() ? reader.add_target(type) : reader.add_element(type);
    element.address = reader.make([&](Body& body) {
      Expr* get = body.lookup(reader.importer.sema.getStdNamespace(), "get", index);
      return body.give_address(body.call(get, reader.self(body)));
    });
    if (element.address.empty())
      return false;
  }
  return true;
}

bool read_tuple(ContainerReader& reader) {
  const auto* pair = as_standard(reader.type, "pair");
  const auto* tuple = pair ? pair : as_standard(reader.type, "tuple");
  if (!tuple || !add_elements(reader, type_arguments_of(tuple)))
    return false;
  reader.table.kind = abi::Kind::Tuple;
  if (pair) {
    reader.table.elements[0].name = "first";
    reader.table.elements[1].name = "second";
  }
  return true;
}

bool read_variant(ContainerReader& reader) {
  const auto* variant = as_standard(reader.type, "variant");
  if (!variant)
    return false;
  const SmallVector<QualType> types = type_arguments_of(variant);
  if (!reader.add_size("index") || !add_elements(reader, types))
    return false;
  reader.table.kind = abi::Kind::Variant;
  for (unsigned index = 0; index < types.size() && !reader.is_wrapped(); ++index)
    reader.table.elements[index].construct = reader.make([&](Body& body) {
      Expr* tag = body.lookup(reader.importer.sema.getStdNamespace(), "in_place_index", index);
      return body.give(
          body.construct(reader.type, {tag, body.moved(body.argument(0, types[index]))}));
    });
  return true;
}

} // namespace inlay::plugin
