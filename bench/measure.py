"""Runs the parts of the benchmark. run.sh prepares what they need."""
import argparse
from collections.abc import Callable
from pathlib import Path

import builds
import classes
import operations
from tables import run


def program(*command: str) -> Callable[[Path], None]:
    return lambda build: print(run(build / "bench", *command), flush=True)


PARTS: dict[str, Callable[[Path], None]] = {
    "operations": operations.report,
    "compiles": builds.report_compiles,
    "corpus": builds.report_corpus,
    "classes": classes.report,
    "collection": program("./bench_collection"),
    "features": program("./bench_features"),
    "saving": program(
        "./bench_serial",
        "--benchmark_repetitions=11",
        "--benchmark_enable_random_interleaving",
        "--benchmark_display_aggregates_only",
    ),
    "lua": program("./inlay_bench_lua"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"there is no part '{unknown.pop()}'; the parts are {', '.join(PARTS)}")
    for part in arguments.parts or PARTS:
        PARTS[part](arguments.build.resolve())


if __name__ == "__main__":
    main()
