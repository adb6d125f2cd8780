# A program that keeps running, with its state, while its module is edited and rebuilt.
cmake_minimum_required(VERSION 3.25)
project(Live LANGUAGES CXX)

if(NOT TARGET Inlay::inlay)
  find_package(Inlay REQUIRED)
endif()

add_executable(live live.cpp)
inlay_reflect(live)

add_library(live_ball MODULE ball.cpp)
inlay_reflect(live_ball PACKAGE Ball)
set_target_properties(live_ball PROPERTIES OUTPUT_NAME ball PREFIX "")
