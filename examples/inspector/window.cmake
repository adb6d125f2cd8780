# Defines example_window, the library of window.h, if what it needs is there.
include_guard(GLOBAL)

find_package(glfw3 QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET Inlay::imgui OR NOT TARGET glfw OR NOT TARGET OpenGL::GL)
  message(STATUS "The examples with a window are left out: they need inlay-imgui, GLFW and OpenGL "
    "(on Debian, libimgui-dev, libglfw3-dev and libgl-dev)")
  return()
endif()

add_library(example_window STATIC "${CMAKE_CURRENT_LIST_DIR}/window.cpp")
target_include_directories(example_window INTERFACE "${CMAKE_CURRENT_LIST_DIR}")
target_link_libraries(example_window PUBLIC Inlay::imgui PRIVATE glfw OpenGL::GL)
