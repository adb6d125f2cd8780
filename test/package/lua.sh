#!/bin/bash
# A moved prefix serves inlay-lua, through CMake and through pkg-config.
source "$(dirname "$0")/fixture.sh"

install_and_move moved
cp -r "$tests/lua" project
build_project project -DCMAKE_PREFIX_PATH="$scratch/moved"
prints "40 watts" project/build/scripted

PKG_CONFIG_PATH=$(find "$scratch/moved" -name pkgconfig)
export PKG_CONFIG_PATH
read -ra compile <<<"$CXX -std=c++20 -Wall -Wextra -Werror $(pkg-config --cflags inlay-lua)"
read -ra libs <<<"$(pkg-config --libs inlay-lua) -Wl,-rpath,$(pkg-config --variable=libdir inlay-lua)"
"${compile[@]}" project/scripted.cpp "${libs[@]}" -o scripted
prints "40 watts" ./scripted
