# One program with the installed inspector, and one that builds it for an ImGui of its own.
cmake_minimum_required(VERSION 3.25)
project(Panel LANGUAGES CXX)
find_package(Inlay REQUIRED)

add_library(panel SHARED panel.cpp)
inlay_reflect(panel)
target_link_libraries(panel PUBLIC Inlay::imgui)
add_executable(installed main.cpp)
target_link_libraries(installed PRIVATE panel)

find_package(PkgConfig REQUIRED)
pkg_check_modules(own_imgui REQUIRED IMPORTED_TARGET imgui)
add_executable(from_sources main.cpp panel.cpp)
inlay_reflect(from_sources)
target_link_libraries(from_sources PRIVATE Inlay::imgui_sources PkgConfig::own_imgui)
target_compile_options(from_sources PRIVATE -fno-exceptions -fno-rtti)
set_target_properties(from_sources PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
