#!/bin/bash
# Builds Inlay and runs its tests. CXX chooses the compiler, and any arguments go to CMake.
source "$(dirname "$0")/environment.sh"

install_missing "${build_packages[@]}" "${test_packages[@]}"
configure -DBUILD_TESTING=ON "$@"
if grep -qiE '^INLAY_SLOW_TESTS:BOOL=(on|true|yes|y|1)$' "$build/CMakeCache.txt"; then
  install_missing "${slow_test_packages[@]}"
fi
cmake --build "$build"
ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure --no-tests=error
