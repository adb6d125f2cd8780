#!/bin/bash
# The commands of getting-started.md, from the installed prefix on, lead to the scene.
source "$(dirname "$0")/fixture.sh"

# blocks LANGUAGE FIRST LAST: prints those code blocks of the page, counted from 1.
blocks() {
  awk -v fence='```'"$1" -v first="$2" -v last="$3" \
    '/^```$/ { inside = 0 } inside; $0 == fence { inside = ++count >= first && count <= last }' \
    "$checkout/docs/getting-started.md"
}

install_and_move inlay
mkdir lamp
blocks cmake 1 1 >lamp/CMakeLists.txt
blocks cpp 1 1 >lamp/main.cpp
blocks sh 2 99 >steps.sh
HOME=$scratch CMAKE_PREFIX_PATH=$scratch/inlay INLAY_SOURCE=$checkout bash -e steps.sh >out

prints "$(blocks console 1 1)" cat out
grep -E '"visits": [1-9]' out
