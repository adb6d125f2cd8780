// The thunks that walk a container that has no positions: a list, a set or a map.
#include "read/classify.h"
#include "read/container/reader.h"

using namespace clang;

namespace inlay::plugin {

QualType add_cursor(ContainerReader& reader) {
  using enum abi::Operation;
  const auto begin = [&](Body& body) { return reader.call(body, "begin"); };
  const Expr* first = reader.probe(begin);
  if (!first || !reader.importer.thunks.complete(first->getType(), reader.request.location))
    return {};
  const QualType cursor = bare(first->getType(), reader.context);
  const TypeInfoChars layout = reader.context.getTypeInfoInChars(cursor);
  if (layout.Width.getQuantity() > abi::max_cursor_size || layout.Align.getQuantity() > 16)
    return {};

  reader.table.storage = abi::Storage::Cursor;
  reader.table.extent = layout.Width.getQuantity();
  const auto item = [&](Body& body, StringRef part) {
    Expr* whole = body.unary(UO_Deref, body.self(cursor));
    return part.empty() ? whole : body.member(whole, part);
  };
  const bool is_map = reader.table.kind == abi::Kind::Map;
  const bool walks =
      reader.add_size() && reader.add_value(Begin, cursor, begin) &&
      reader.add_effect(Next,
                        [&](Body& body) { return body.unary(UO_PreInc, body.self(cursor)); }) &&
      reader.add_address(ItemValue,
                         [&](Body& body) { return item(body, is_map ? "second" : ""); }) &&
      (!is_map || reader.add_address(ItemKey, [&](Body& body) { return item(body, "first"); })) &&
      (!cursor.isDestructedType() || reader.add_effect(DropCursor, [&](Body& body) {
        return body.call_exactly(cursor->getAsCXXRecordDecl()->getDestructor(), body.self(cursor),
                                 {});
      }));
  if (!walks)
    return {};

  reader.add_effect(Clear, [&](Body& body) { return reader.call(body, "clear"); });
  reader.add_effect(
      Erase, [&](Body& body) { return reader.call(body, "erase", body.argument(0, cursor)); });
  return cursor;
}

} // namespace inlay::plugin
