#!/bin/bash
# run.sh PYTHON OUTPUT FIRST LAST COMPILER...: builds and runs the program of each of those seeds.
set -euo pipefail
inputs=$(dirname "$0") python=$1 output=$2 first=$3 last=$4
shift 4
for seed in $(seq "$first" "$last"); do
  echo "seed $seed" >&2
  "$python" "$inputs/records.py" "$seed" 60 >"$output.cpp"
  "$1" "$output.cpp" -I"$inputs" -w -o "$output" "${@:2}"
  "$output"
done
