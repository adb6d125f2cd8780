# A window with an inspector in it. Copy the folder anywhere to start your own.
cmake_minimum_required(VERSION 3.25)
project(Inspector LANGUAGES CXX)

if(NOT TARGET Inlay::inlay) # A parent project may have it already.
  find_package(Inlay REQUIRED)
endif()
find_package(glfw3 QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET Inlay::imgui OR NOT TARGET glfw OR NOT TARGET OpenGL::GL)
  message(STATUS "The inspector example is left out: it needs inlay-imgui, GLFW and OpenGL "
    "(on Debian, libimgui-dev, libglfw3-dev and libgl-dev)")
  return()
endif()

add_executable(inspector inspector.cpp)
inlay_reflect(inspector)
target_link_libraries(inspector PRIVATE Inlay::imgui glfw OpenGL::GL)
