// `std::basic_string` and `std::basic_string_view`.
#include "read/classify.h"
#include "read/container/reader.h"

using namespace clang;

namespace inlay::plugin {

/// Whether this is the very string that the runtime was compiled with.
static bool is_gnu_string(const ContainerReader& reader) {
  return reader.table.declaration.name == "std::string" && reader.table.size == 32 &&
         reader.field_offset("_M_p") == 0 && reader.field_offset("_M_string_length") == 8 &&
         reader.field_offset("_M_local_buf") == 16;
}

bool read_string(ContainerReader& reader) {
  const auto* view = as_standard(reader.type, "basic_string_view");
  const auto* string = view ? view : as_standard(reader.type, "basic_string");
  if (!string)
    return false;
  const QualType character = string->getTemplateArgs()[0].getAsType();
  if (!character->isIntegerType())
    return false;

  reader.table.kind = abi::Kind::String;
  reader.table.flags.set(abi::TypeFlag::View, view);
  reader.add_element(character);
  if (is_gnu_string(reader)) {
    reader.table.storage = abi::Storage::GnuString;
    return true;
  }

  using enum abi::Operation;
  const QualType data = reader.context.getPointerType(character.withConst());
  if (!reader.is_wrapped())
    reader.add_value(FromData, reader.type, [&](Body& body) {
      return body.construct(reader.type, {body.argument(0, data), body.position(1)});
    });
  return reader.add_size() &&
         reader.add_value(Data, data, [&](Body& body) { return reader.call(body, "data"); });
}

} // namespace inlay::plugin
