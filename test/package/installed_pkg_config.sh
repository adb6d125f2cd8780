#!/bin/bash
# A moved prefix serves pkg-config, whose flags draw no warning in any kind of command.
source "$(dirname "$0")/fixture.sh"

install_and_move moved
PKG_CONFIG_PATH=$(find "$scratch/moved" -name pkgconfig)
export PKG_CONFIG_PATH
read -ra compile <<<"$CXX -std=c++20 -Wall -Wextra -Wpedantic -Werror $(pkg-config --cflags inlay)"
read -ra libs <<<"$(pkg-config --libs inlay) -Wl,-rpath,$(pkg-config --variable=libdir inlay)"

"${compile[@]}" example/door.cpp "${libs[@]}" -o one_step
check_example ./one_step

"${compile[@]}" -c example/door.cpp
"${compile[@]}" door.o "${libs[@]}" -o two_steps
check_example ./two_steps

echo "/// A doc comment." >comment.cpp
prints "A doc comment." "${compile[@]}" -E comment.cpp
