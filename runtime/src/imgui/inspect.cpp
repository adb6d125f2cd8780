// `inspect`, which keeps an inspector for each place where it is called.
#include <inlay/imgui.h>

#include "view/widgets.h"

#include <imgui_internal.h>

#include <map>

namespace inlay {
namespace {

/// The inspectors of one ImGui context, which owns this by way of a hook.
class Places {
public:
  static Places& of(ImGuiContext& context) {
    for (const ImGuiContextHook& hook : context.Hooks)
      if (hook.Callback == destroy)
        return *static_cast<Places*>(hook.UserData);
    ImGuiContextHook hook;
    hook.Type = ImGuiContextHookType_Shutdown;
    hook.Callback = destroy;
    hook.UserData = new Places;
    ImGui::AddContextHook(&context, &hook);
    return *static_cast<Places*>(hook.UserData);
  }

  /// The first under the current ID that has not been drawn in this frame.
  Inspector& next() {
    const int frame = ImGui::GetFrameCount();
    const double now = ImGui::GetTime();
    for (std::pair key(ImGui::GetID("inlay::inspect"), 0);; ++key.second) {
      Place& place = places_[key];
      if (std::exchange(place.frame, frame) == frame)
        continue;
      place.time = now;
      if (std::exchange(swept_frame_, frame) != frame)
        std::erase_if(places_,
                      [&](const auto& other) { return other.second.time < now - seconds_kept; });
      return place.inspector;
    }
  }

private:
  /// How long an inspector outlasts its last frame, as when its window is closed.
  static constexpr double seconds_kept = 30 * 60;

  struct Place {
    Inspector inspector;
    int frame = -1;
    double time = 0;
  };

  static void destroy(ImGuiContext* /*context*/, ImGuiContextHook* hook) {
    delete static_cast<Places*>(hook->UserData);
  }

  std::map<std::pair<ImGuiID, int>, Place> places_;
  int swept_frame_ = -1;
};

} // namespace

bool inspect(const Ref& value) {
  imgui::check_version();
  return Places::of(*ImGui::GetCurrentContext()).next().draw(value);
}

} // namespace inlay
