#!/bin/bash
# Builds and installs Inlay and its benchmarks, runs them, and prints their tables as Markdown.
#
#   run.sh [PART...]    the parts that measure.py lists, by default all
export BUILD_DIR=${BUILD_DIR:-$(realpath "$(dirname "$0")/..")/build/bench}
source "$(dirname "$0")/../scripts/environment.sh"
source "$(dirname "$0")/peers.sh"

install_missing "${build_packages[@]}" "lld-$llvm" python3 valgrind binutils
{
  configure -DBUILD_TESTING=OFF -DINLAY_EXAMPLES=OFF -DINLAY_UNITY=ON -DINLAY_PEERS="$peers"
  cmake --build "$build"
  cmake --install "$build" --prefix "$build/prefix"
} >&2

PEERS=$peers PKG_CONFIG_PATH=$(realpath "$build/prefix/lib/pkgconfig") \
  python3 "$root/bench/measure.py" "$build" "$@"
