#include "read/container.h"

#include "mark/mark.h"
#include "read/classify.h"
#include "read/container/reader.h"
#include "read/declaration.h"
#include "read/templates.h"

using namespace clang;

namespace inlay::plugin {

static bool recognise(ContainerReader& reader, const Request& request) {
  const CXXRecordDecl* record = request.type->getAsCXXRecordDecl();
  if (!record)
    return read_array(reader) || read_raw_pointer(reader);
  if (is_marked_type(record))
    return false;
  if (CXXRecordDecl* adapter = find_adapter(reader.importer, request.type))
    return read_adapted(reader, adapter);
  if (is_inlay(record))
    return read_subclass(reader) || read_delegate(reader) || read_smart_pointer(reader);
  if (is_standard(record))
    return read_by_shape(reader);
  // Shape is a guess, so it yields to a request to reflect the class, and to data in plain view.
  return !request.alias && !request.by_glob && !is_open_record(record) && read_by_shape(reader);
}

bool read_container(Importer& importer, const Request& request) {
  model::Table table = *request.table;
  ContainerReader reader(importer, request, table);
  if (!recognise(reader, request))
    return false;
  // A container is listed only if an alias asks for it by name.
  if (request.alias)
    table.declaration = read_type_declaration(importer, request);
  else
    table.detail = model::Detail::Described;
  *request.table = std::move(table);
  return true;
}

} // namespace inlay::plugin
