// Sets and maps, and classes of their shape: `key_type`, `size`, `begin`, `find`.
#include "read/container/reader.h"

using namespace clang;

namespace inlay::plugin {

bool read_associative(ContainerReader& reader) {
  using enum abi::Operation;
  const QualType key = reader.member_type("key_type");
  const QualType mapped = reader.member_type("mapped_type");
  const QualType item = reader.member_type("value_type");
  if (key.isNull() || item.isNull() || (mapped.isNull() && item != key))
    return false;

  reader.table.kind = mapped.isNull() ? abi::Kind::Set : abi::Kind::Map;
  const QualType cursor = add_cursor(reader);
  if (cursor.isNull())
    return false;
  reader.add_element(key).is_const = true;
  if (!mapped.isNull())
    reader.add_element(mapped);

  // Where keys may repeat, `insert` has no failure to report.
  const Expr* inserted = reader.probe(
      [&](Body& body) { return reader.call(body, "insert", body.moved(body.argument(0, item))); });
  reader.table.flags.set(abi::TypeFlag::Multi,
                         inserted && reader.context.hasSameType(inserted->getType(), cursor));

  reader.add_value(Find, cursor, [&](Body& body) {
    return reader.call(body, "find", body.argument(0, key.withConst()));
  });
  reader.add_value(IsEnd, reader.context.BoolTy, [&](Body& body) {
    return body.binary(BO_EQ, body.argument(0, cursor), reader.call(body, "end"));
  });
  const auto add_by = [&](StringRef name, bool as_item) {
    return reader.add_effect(Add, [&](Body& body) {
      SmallVector<Expr*, 2> parts = {body.moved(body.argument(0, key))};
      if (!mapped.isNull())
        parts.push_back(body.moved(body.argument(1, mapped)));
      if (as_item)
        parts = {body.temporary(item, parts)};
      return reader.call(body, name, parts);
    });
  };
  if (!add_by(mapped.isNull() ? "insert" : "emplace", /*as_item=*/false) && !mapped.isNull())
    add_by("insert", /*as_item=*/true);
  return true;
}

} // namespace inlay::plugin
