# A window with an inspector in it. Copy the folder anywhere to start your own.
cmake_minimum_required(VERSION 3.25)
project(Inspector LANGUAGES CXX)

if(NOT TARGET Inlay::inlay) # A parent project may have it already.
  find_package(Inlay REQUIRED)
endif()
include(window.cmake)
if(NOT TARGET example_window)
  return()
endif()

add_executable(inspector inspector.cpp)
inlay_reflect(inspector)
target_link_libraries(inspector PRIVATE example_window)
