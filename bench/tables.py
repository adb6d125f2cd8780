"""Runs the commands of a benchmark, and prints its figures."""
import json
import math
import resource
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path


def run(folder: Path, *command: str | Path) -> str:
    """Returns all that the command prints. If it fails, so does the benchmark."""
    done = subprocess.run(
        command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed in {folder}:\n{done.stdout}")
    return done.stdout


def cpu_seconds(folder: Path, *command: str | Path) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    run(folder, *command)
    return used() - before


def least_times(build: Path, program: str, seconds: float) -> dict[str, dict[str, float]]:
    """Runs a program of Google Benchmark, and gives the least time of each OPERATION/LIBRARY.

    The runs are shuffled, so that noise falls on all alike.
    """
    run(
        build,
        f"bench/{program}",
        f"--benchmark_min_time={seconds}",
        "--benchmark_repetitions=15",
        "--benchmark_enable_random_interleaving=true",
        f"--benchmark_out={program}.json",
    )
    times: dict[str, dict[str, float]] = defaultdict(dict)
    for result in json.loads((build / f"{program}.json").read_text())["benchmarks"]:
        if result["run_type"] == "iteration":
            operation, library = result["name"].split("/")[:2]
            times[operation][library] = min(
                result["cpu_time"], times[operation].get(library, math.inf)
            )
    return dict(sorted(times.items()))


def print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    for row in [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]:
        print("|", " | ".join(row), "|", flush=True)
    print()
