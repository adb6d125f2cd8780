// The edits that can be undone and redone.
#ifndef INLAY_SRC_IMGUI_EDIT_HISTORY_H
#define INLAY_SRC_IMGUI_EDIT_HISTORY_H

#include "edit.h"

namespace inlay::imgui {

class History {
public:
  /// Applies `edit` and remembers it. Edits with the same `gesture`, other than 0, are undone as
  /// one: they are the steps of one drag, or the keys typed into one field.
  Result<void> perform(Edit edit, unsigned gesture, const Ref& root);

  bool can_undo() const { return !done_.empty(); }
  bool can_redo() const { return !undone_.empty(); }
  Result<void> undo(const Ref& root) { return replay(done_, undone_, "undo", root); }
  Result<void> redo(const Ref& root) { return replay(undone_, done_, "redo", root); }

  /// Keeps only the edits to objects, which are found without the root.
  void forget_root();

private:
  Result<void> replay(std::vector<Edit>& from, std::vector<Edit>& to, const std::string& verb,
                      const Ref& root);

  std::vector<Edit> done_;
  std::vector<Edit> undone_;
  unsigned gesture_ = 0; ///< That of the last of `done_`.
};

} // namespace inlay::imgui

#endif
