// An editor for any value, on Dear ImGui. It is in libinlay-imgui.
#ifndef INLAY_IMGUI_H
#define INLAY_IMGUI_H

#include <inlay/inlay.h> // IWYU pragma: export

namespace inlay {

/// Draws an editor for `value` in the current window, and returns whether it changed anything. The
/// search text and the history belong to this place in the window, and end with the ImGui context.
INLAY_API bool inspect(const Ref& value);

/// Calls `clear` on every inspector, those of `inspect` too. Do that before you reload or unload a
/// module, which a value of one of its types in a history would prevent.
INLAY_API void clear_inspectors();

/// The same editor, for a program that wants a say in its state. It keeps no reference to a value
/// between calls, so each call that may change one is given it.
class Inspector {
public:
  INLAY_API Inspector();
  INLAY_API ~Inspector();
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;

  /// As `inspect`. The edits to an `Object` can be undone for as long as it lives, and those to any
  /// other value until this is given another.
  INLAY_API bool draw(const Ref& value);

  INLAY_API bool can_undo() const;
  INLAY_API bool can_redo() const;
  /// An edit that no longer fits, because the program has changed what it was made to, is an error
  /// and leaves the history.
  INLAY_API Result<void> undo(const Ref& value);
  INLAY_API Result<void> redo(const Ref& value);
  /// Forgets the history, and destroys every value that this holds.
  INLAY_API void clear();

  /// Fills in the search box.
  INLAY_API void search(Text text);

private:
  struct State;
  State* state_;
};

} // namespace inlay

#endif
