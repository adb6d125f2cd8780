// A window for Dear ImGui, on GLFW and OpenGL. The scene example uses it too.
#ifndef WINDOW_H
#define WINDOW_H

#include <functional>

/// Opens a window, and calls `draw` to fill it in each frame until it is closed. Returns an exit
/// status.
int run_window(const char* title, int width, int height, const std::function<void()>& draw);

#endif
