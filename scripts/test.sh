#!/bin/bash
# Builds Inlay and runs its tests. CXX chooses the compiler, and any arguments go to CMake.
source "$(dirname "$0")/environment.sh"

install_missing "${build_packages[@]}" "${test_packages[@]}"
configure -DBUILD_TESTING=ON "$@"
cmake --build "$build"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
