"""Runs the commands of a benchmark, and prints its figures."""
import resource
import subprocess
import sys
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


def print_table(headings: list[str], rows: Iterable[list[str]]) -> None:
    for row in [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]:
        print("|", " | ".join(row), "|", flush=True)
    print()
