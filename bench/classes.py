"""How the cost of `initialize()` grows with the number of classes."""
import random
import shlex
from pathlib import Path

from builds import CXX
from tables import print_table, run

PER_FILE = 500


def write_file(path: Path, number: int) -> None:
    """Classes in trees of modest depth, each with a few properties and a function."""
    rng = random.Random(number)
    lines = ["#include <inlay/object.h>", f"namespace part{number} {{"]
    for index in range(PER_FILE):
        base = f"C{rng.randrange(index // 4)}" if index >= 20 else "inlay::Object"
        lines.append(
            f"struct C{index} : {base} {{ int a{index} = 1; float b{index}; C0* c{index}; "
            f"INLAY() int f{index}() {{ return a{index}; }} }};"
        )
    path.write_text("\n".join([*lines, "}\n"]))


def report(build: Path) -> None:
    folder = build / "classes"
    folder.mkdir(exist_ok=True)
    flags = shlex.split(run(build, "pkg-config", "--cflags", "inlay"))
    libraries = shlex.split(run(build, "pkg-config", "--libs", "inlay")) + [
        f"-Wl,-rpath,{build / 'prefix/lib'}"
    ]
    main = Path(__file__).parent / "scale" / "startup.cpp"
    objects: list[str] = []
    rows = []
    for count in (1_000, 10_000):
        while len(objects) * PER_FILE < count:
            write_file(folder / f"{len(objects)}.cpp", len(objects))
            run(folder, CXX, "-std=c++20", "-O2", *flags, "-c", f"{len(objects)}.cpp")
            objects.append(f"{len(objects)}.o")
        run(
            folder,
            CXX,
            "-std=c++20",
            "-O2",
            *flags,
            main,
            *objects,
            *libraries,
            "-fuse-ld=lld",
            "-o",
            "app",
        )
        seconds, memory = min(
            tuple(map(float, run(folder, "./app", str(count)).split())) for _ in range(15)
        )
        rows.append([f"{count:,}", f"{seconds / count * 1e6:.2f}", f"{memory / count:,.0f}"])
    print_table(["classes", "`initialize()`, µs each", "bytes each"], rows)
