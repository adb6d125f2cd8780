#!/bin/bash
# The installed inspector serves CMake and pkg-config, and shares the program's copy of Dear ImGui.
source "$(dirname "$0")/fixture.sh"

install_and_move moved
cp -r "$tests/inspector" panel
cp "$checkout"/test/lit/imgui/Inputs/*.cpp panel
build_project panel -DCMAKE_PREFIX_PATH="$scratch/moved"
prints "{ 40 }" panel/build/installed
prints "{ 40 }" panel/build/from_sources

PKG_CONFIG_PATH=$(find "$scratch/moved" -name pkgconfig)
export PKG_CONFIG_PATH
read -ra compile <<<"$CXX -std=c++20 $(pkg-config --cflags inlay-imgui)"
read -ra libs <<<"$(pkg-config --libs inlay-imgui) -Wl,-rpath,$(pkg-config --variable=libdir inlay)"
"${compile[@]}" panel/main.cpp panel/panel.cpp "${libs[@]}" -o by_flags
prints "{ 40 }" ./by_flags
