# A whole project that uses Inlay. Copy the folder anywhere to start your own.
cmake_minimum_required(VERSION 3.25)
project(Door LANGUAGES CXX)

if(NOT TARGET Inlay::inlay) # A parent project may have it already.
  find_package(Inlay REQUIRED)
endif()

add_executable(door door.cpp)
inlay_reflect(door)
