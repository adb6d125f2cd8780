// Reads the types that a file passes to `type_of`, `Ref` and the other templates of the API.
#ifndef INLAY_PLUGIN_READ_SLOTS_H
#define INLAY_PLUGIN_READ_SLOTS_H

#include "read/importer.h"

namespace inlay::plugin {

/// Those templates all go through `inlay::detail::type_slot<T>`, a variable that the header leaves
/// empty and the pass points at the name of `T`.
class SlotReader {
public:
  explicit SlotReader(Importer& importer) : importer_(importer) {}

  /// Reads the slots that have been used since the last call.
  void read_new();

private:
  Importer& importer_;
  llvm::DenseSet<const clang::Decl*> seen_;
};

} // namespace inlay::plugin

#endif
