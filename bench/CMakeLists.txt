# The benchmarks, as a project that uses an installed Inlay. run.sh builds and runs them.
cmake_minimum_required(VERSION 3.25)
project(InlayBenchmarks LANGUAGES CXX)

set(INLAY_PEERS "" CACHE PATH "The prefix that has the headers of EnTT and RTTR")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
find_package(Inlay REQUIRED)

add_subdirectory(lua)
add_subdirectory(operations)
add_subdirectory(scale)
add_subdirectory(serial)
