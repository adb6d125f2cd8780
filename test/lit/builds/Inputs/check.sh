#!/bin/bash
# check.sh COMMAND...: a program made of door.cpp, hall.cpp and the probe has each of their types
# once, and says nothing else.
set -euo pipefail
"$@" 2>&1 | diff -u "$(dirname "$0")/expected.txt" -
