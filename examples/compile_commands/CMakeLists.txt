# Reads a file that another program wrote into marked structs.
cmake_minimum_required(VERSION 3.25)
project(CompileCommands LANGUAGES CXX)

if(NOT TARGET Inlay::inlay) # A parent project may have it already.
  find_package(Inlay REQUIRED)
endif()

add_executable(compile_commands compile_commands.cpp)
inlay_reflect(compile_commands)
target_link_libraries(compile_commands PRIVATE Inlay::serial)
