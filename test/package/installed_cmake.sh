#!/bin/bash
# A moved prefix serves find_package, and a new plugin rebuilds what it compiled.
source "$(dirname "$0")/fixture.sh"

prefix="$scratch/moved prefix"
install_and_move "$prefix"
check_prefix "$prefix"

prints "no work to do" cmake --build example/build -- -n
find "$prefix" -name inlay-plugin.so -exec touch {} +
prints "door.cpp.o" cmake --build example/build -- -n
