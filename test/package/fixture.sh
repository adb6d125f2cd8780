# Sourced by each package test: moves to a scratch folder, and defines the steps that they share.
# shellcheck shell=bash
set -euxo pipefail

tests=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$tests/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$checkout/examples/door" example

# install_and_move PREFIX: nothing can work through the folder that Inlay was installed into.
install_and_move() {
  cmake --install "$INLAY_BUILD" --prefix "$scratch/first"
  mv first "$1"
}

# build_project FOLDER CMAKE_ARGUMENT...: builds it in FOLDER/build.
build_project() {
  cmake -S "$1" -B "$1/build" -G Ninja -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "${@:2}"
  cmake --build "$1/build"
}

# prints TEXT COMMAND...: the command succeeds, and its output holds the text.
prints() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]]
}

# check_example PROGRAM
check_example() {
  prints "The front door is made of Oak and stands at y = 2.5." "$1"
}

# check_prefix PREFIX: the example builds against it through CMake, and its tool reads the result.
check_prefix() {
  rm -rf example/build
  build_project example -DCMAKE_PREFIX_PATH="$1"
  check_example example/build/door
  prints game::Door "$1/bin/inlay" dump example/build/door
}
