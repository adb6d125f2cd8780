#!/bin/bash
# The types of a static library reach a program that knows them only by name, also after that
# library has been installed.
source "$(dirname "$0")/fixture.sh"

install_and_move inlay
cp -r "$tests/static_library" "a project"
expected=$'Crate in props\nLamp in Lighting'

build_project "a project" -DCMAKE_PREFIX_PATH="$scratch/inlay"
prints "$expected" "a project/build/program/list_types"

cmake --install "a project/build" --prefix scene
mv "a project/program" program
rm -r "a project"
build_project program -DCMAKE_PREFIX_PATH="$scratch/inlay;$scratch/scene"
prints "$expected" program/build/list_types
