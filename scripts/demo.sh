#!/bin/bash
# Builds Inlay, runs the example and shows its tables. CXX chooses the compiler.
source "$(dirname "$0")/environment.sh"

install_missing "${build_packages[@]}"
configure -DBUILD_TESTING=OFF
cmake --build "$build"

show() {
  printf '\n$ %s\n' "${*#"$PWD"/}"
  "$@"
}
show "$build/examples/door/door"
show "$build/tools/inlay/inlay" dump "$build/examples/door/door"
