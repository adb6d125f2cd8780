# libinlay-imgui, as Inlay::imgui, and its sources, as Inlay::imgui_sources.
#
# Dear ImGui keeps its context in a global variable, so a process must have one copy of it. The
# library therefore holds none: it leaves those symbols to the executable. ImGui has no stable ABI
# either, so a program that brings another version compiles the sources itself.

option(INLAY_IMGUI "Build inlay-imgui, if Dear ImGui is there" ON)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
set(installed "${CMAKE_INSTALL_DATAROOTDIR}/inlay/imgui")
add_library(inlay_imgui_sources INTERFACE)
add_library(Inlay::imgui_sources ALIAS inlay_imgui_sources)
set_target_properties(inlay_imgui_sources PROPERTIES EXPORT_NAME imgui_sources)
target_link_libraries(inlay_imgui_sources INTERFACE inlay)
foreach(source IN LISTS sources)
  target_sources(inlay_imgui_sources INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${source}>"
    "$<INSTALL_INTERFACE:${installed}/${source}>")
endforeach()
if(INLAY_INSTALL)
  install(TARGETS inlay_imgui_sources EXPORT InlayTargets)
  install(DIRECTORY ./ DESTINATION "${installed}" PATTERN CMakeLists.txt EXCLUDE)
endif()

if(NOT INLAY_IMGUI)
  return()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(INLAY_IMGUI QUIET imgui>=1.86)
endif()
if(NOT INLAY_IMGUI_FOUND)
  message(NOTICE
    "Inlay: leaving out inlay-imgui, which needs Dear ImGui 1.86 or later. Pass -DINLAY_IMGUI=OFF "
    "to do without it or, on Debian:\n  apt install libimgui-dev pkgconf")
  return()
endif()

inlay_add_optional_library(imgui "A property inspector for Inlay, on Dear ImGui")
set_target_properties(inlay_imgui PROPERTIES INLAY_PC_REQUIRES "imgui = ${INLAY_IMGUI_VERSION}")
target_include_directories(inlay_imgui SYSTEM PUBLIC ${INLAY_IMGUI_INCLUDE_DIRS})
target_compile_options(inlay_imgui PUBLIC ${INLAY_IMGUI_CFLAGS_OTHER})
target_link_libraries(inlay_imgui INTERFACE
  "$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${INLAY_IMGUI_LINK_LIBRARIES}>")
target_precompile_headers(inlay_imgui PRIVATE <algorithm> <functional> <memory> <string>
  <unordered_map> <vector> <imgui.h> <inlay/object.h>)
# A frame takes well under a millisecond either way, and this halves the time to compile.
target_compile_options(inlay_imgui PRIVATE $<$<CONFIG:Release,RelWithDebInfo>:-O1>)
