# inlay-lua beside a hand-written binding. This also builds alone, against an installed Inlay.
cmake_minimum_required(VERSION 3.25)
project(InlayLuaBench LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Inlay REQUIRED)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  if(NOT TARGET Inlay::lua)
    message(FATAL_ERROR "This Inlay was built without Lua")
  endif()
elseif(NOT TARGET Inlay::lua)
  return()
endif()

add_executable(inlay_bench_lua main.cpp by_hand.cpp game.cpp)
inlay_reflect(inlay_bench_lua)
target_link_libraries(inlay_bench_lua PRIVATE Inlay::lua)
# As inlay-lua itself is built.
target_compile_options(inlay_bench_lua PRIVATE -fno-plt)
