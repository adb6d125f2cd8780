# Builds Inlay: the Clang plugin, the runtime and the tool. docs/building.md explains the options.
cmake_minimum_required(VERSION 3.25)
project(Inlay VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Reflection for C++ from a Clang plugin")

option(INLAY_STATIC "Build the runtime as a static library" OFF)
option(INLAY_TOOL "Build the inlay tool" ${PROJECT_IS_TOP_LEVEL})
option(INLAY_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(INLAY_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(INLAY_WERROR "Treat warnings in Inlay's own code as errors" ${PROJECT_IS_TOP_LEVEL})
set(INLAY_SANITIZE "" CACHE STRING "Sanitizers for the runtime and its users, as in -fsanitize=")
set(INLAY_PLUGIN "" CACHE FILEPATH "A plugin that is already built, to use instead of building one")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
  endif()
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${INLAY_WERROR})
add_compile_options(-Wall -Wextra)

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/flags.cmake)
include(cmake/inlay_reflect.cmake)

# The table format, with its private hash, for the plugin, the runtime and the tool.
find_path(INLAY_XXHASH_INCLUDE_DIR xxhash.h DOC "The folder of xxhash.h" CMAKE_FIND_ROOT_PATH_BOTH)
if(NOT INLAY_XXHASH_INCLUDE_DIR)
  message(FATAL_ERROR "Inlay needs xxhash.h. On Debian:\n  apt install libxxhash-dev")
endif()
add_library(inlay_abi INTERFACE)
target_include_directories(inlay_abi INTERFACE runtime/include runtime/src)
target_include_directories(inlay_abi SYSTEM INTERFACE "${INLAY_XXHASH_INCLUDE_DIR}")

if(INLAY_TOOL OR NOT INLAY_PLUGIN)
  include(cmake/llvm.cmake)
endif()

add_subdirectory(plugin)
add_subdirectory(runtime)
if(INLAY_TOOL AND EXISTS "${PROJECT_SOURCE_DIR}/tools/inlay/CMakeLists.txt")
  add_subdirectory(tools/inlay)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(test)
endif()
