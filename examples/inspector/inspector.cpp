// Opens a window, and inspects a knight in it.
#include "knight.h"

#include <inlay/imgui.h>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl2.h>
#include <imgui.h>

#include <cstdio>

static inlay::Root<Knight> make_knight() {
  Knight* knight = *inlay::new_object<Knight>(nullptr, "Gawain");
  knight->title = "Knight of the Round Table";
  knight->position = {.x = 12.5F, .y = 0, .z = -3};
  knight->mount = *inlay::new_object<Horse>(knight, "Gringolet");
  knight->health = 72;
  knight->weapons.push_back(std::make_unique<Sword>());
  knight->weapons.push_back(std::make_unique<Bow>());
  knight->supplies = {{"arrows", 20}, {"bread", 2}};
  return knight;
}

static void draw_frame(GLFWwindow* window, Knight& knight) {
  ImGui_ImplOpenGL2_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGui::NewFrame();

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("Knight", nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize);
  inlay::inspect(knight);
  ImGui::End();

  ImGui::Render();
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
  glfwSwapBuffers(window);
}

int main() {
  inlay::initialize().value();
  const inlay::Root<Knight> knight = make_knight();

  GLFWwindow* window =
      glfwInit() ? glfwCreateWindow(520, 620, "Inspector", nullptr, nullptr) : nullptr;
  if (!window) {
    std::fputs("cannot open a window\n", stderr);
    return 1;
  }
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window, /*install_callbacks=*/true);
  ImGui_ImplOpenGL2_Init();

  while (!glfwWindowShouldClose(window)) {
    glfwWaitEventsTimeout(0.05);
    draw_frame(window, *knight);
  }

  ImGui_ImplOpenGL2_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}
