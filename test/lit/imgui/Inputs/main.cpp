// Prints the text that one frame of the panel has.
#include <imgui.h>

void draw_panel();

int main() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.DisplaySize = {400, 400};
  io.Fonts->Build();
  ImGui::NewFrame();
  ImGui::LogToTTY();
  draw_panel();
  ImGui::Render();
  ImGui::DestroyContext();
}
