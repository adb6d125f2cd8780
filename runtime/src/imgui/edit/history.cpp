#include "history.h"

namespace inlay::imgui {

static constexpr std::size_t max_edits = 1000;

// An edit is in neither list while it is applied, since a setter or a hook may clear them.

Result<void> History::perform(Edit edit, unsigned gesture, const Ref& root) {
  return edit.apply(root).transform([&] {
    undone_.clear();
    if (std::exchange(gesture_, gesture) == gesture && gesture != 0)
      return; // The first edit of the gesture has the value to go back to.
    if (done_.size() == max_edits)
      done_.erase(done_.begin());
    done_.push_back(std::move(edit));
  });
}

Result<void> History::replay(std::vector<Edit>& from, std::vector<Edit>& to,
                             const std::string& verb, const Ref& root) {
  if (from.empty())
    return Error("there is nothing to " + verb);
  gesture_ = 0;
  Edit edit = std::move(from.back());
  from.pop_back();
  if (const Result<void> applied = edit.apply(root); !applied)
    return Error("cannot " + verb + ": " + applied.error().message());
  to.push_back(std::move(edit));
  return {};
}

void History::forget_root() {
  gesture_ = 0;
  for (std::vector<Edit>* edits : {&done_, &undone_})
    std::erase_if(*edits, [](const Edit& edit) { return edit.path().starts_at_root(); });
}

} // namespace inlay::imgui
