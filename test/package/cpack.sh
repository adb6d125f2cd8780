#!/bin/bash
# Each CPack package works once it is unpacked, and the DEB asks for what it needs.
source "$(dirname "$0")/fixture.sh"

cpack --config "$INLAY_BUILD/CPackConfig.cmake" -B packages

mkdir tgz
tar -xf packages/*.tar.gz -C tgz --strip-components=1
check_prefix "$scratch/tgz"

dpkg-deb --extract packages/*.deb deb
check_prefix "$scratch/deb/usr"
for package in "clang-$CLANG_MAJOR" "libllvm$CLANG_MAJOR" libstdc++6; do
  prints "$package" dpkg-deb --field packages/*.deb Depends
done
