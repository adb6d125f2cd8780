# A scene with hot reload, a Lua actor, the inspector, config and saving. It takes its window from
# ../inspector, so copy both folders to start your own.
cmake_minimum_required(VERSION 3.25)
project(Scene LANGUAGES CXX)

if(NOT TARGET Inlay::inlay) # A parent project may have it already.
  find_package(Inlay REQUIRED)
endif()
if(NOT TARGET Inlay::serial OR NOT TARGET Inlay::lua OR NOT TARGET Inlay::imgui)
  message(STATUS "The scene example is left out: it needs inlay-serial, inlay-lua and inlay-imgui")
  return()
endif()

# The classes that the program and the game both know.
add_library(scene_engine SHARED engine.cpp)
inlay_reflect(scene_engine PACKAGE Engine)
target_include_directories(scene_engine INTERFACE .)

# Nothing links to the game, so a reload may change any of its classes.
add_library(scene_game MODULE game.cpp)
inlay_reflect(scene_game PACKAGE Game)
target_link_libraries(scene_game PRIVATE scene_engine)

# All of the program that needs no window.
add_library(scene_editor STATIC editor.cpp simulation.cpp)
inlay_reflect(scene_editor PACKAGE Editor)
target_link_libraries(scene_editor PUBLIC scene_engine Inlay::serial Inlay::lua Inlay::imgui)

include(../inspector/window.cmake)
if(TARGET example_window)
  add_executable(scene main.cpp)
  inlay_reflect(scene)
  target_link_libraries(scene PRIVATE scene_editor example_window)
  target_compile_definitions(scene PRIVATE
    SCENE_GAME="$<TARGET_FILE:scene_game>" SCENE_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}")
  add_dependencies(scene scene_game)
endif()
