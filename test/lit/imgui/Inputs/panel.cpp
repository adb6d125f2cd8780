#include <inlay/imgui.h>

#include <imgui.h>

struct INLAY() Lamp {
  int watts = 40;
};

void draw_panel() {
  static Lamp lamp;
  ImGui::Begin("Lamp");
  inlay::inspect(lamp);
  ImGui::End();
}
