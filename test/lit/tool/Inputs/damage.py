"""Runs `inlay dump` on damaged copies of a shared library.

    damage.py TOOL FILE entry|table OFFSET HEX    overwrite bytes of the first entry or its table
    damage.py TOOL FILE sweep STEP                cut, and flip bits, at every STEP-th byte
"""
import json
import struct
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple


class Section(NamedTuple):
    address: int
    offset: int
    size: int


def read_sections(data: bytes) -> dict[bytes, Section]:
    start, count, names_index = struct.unpack_from("<Q12xHH", data, 40)
    headers = [struct.unpack_from("<I12xQQQ", data, start + 64 * i) for i in range(count)]
    names = data[headers[names_index][2]:]
    return {names[name:].partition(b"\0")[0]: Section(*place) for name, *place in headers}


def dump(tool: str, copy: Path, data: bytes, *options: str) -> str:
    """Returns the error, if any, after checking that the tool ended in one of its two ways."""
    copy.write_bytes(data)
    done = subprocess.run([tool, "dump", *options, copy], capture_output=True, timeout=60)
    error = done.stderr.decode()
    if done.returncode == 0:
        assert not error, error
        assert "types" in json.loads(done.stdout) if options else done.stdout.decode()
    else:
        assert done.returncode == 1 and not done.stdout, error
        assert error.startswith(f"inlay: error: '{copy}': ") and error.count("\n") == 1, error
    return error


def overwrite(data: bytes, offset: int, patch: bytes) -> bytes:
    return data[:offset] + patch + data[offset + len(patch):]


def sweep(tool: str, copy: Path, data: bytes, step: int) -> None:
    for length in range(1, len(data), 16 * step + 1):
        assert "is cut short" in dump(tool, copy, data[:length]), length

    sections = read_sections(data)
    section_headers, = struct.unpack_from("<Q", data, 40)
    offsets = [*range(512), *range(section_headers, len(data))]
    for section in sections[b"inlay_entries"], sections[b".rodata"]:
        offsets += range(section.offset, section.offset + section.size)
    refused: Counter[bool] = Counter()
    for turn, offset in enumerate(offsets[::step]):
        flipped = bytes([data[offset] ^ (0xFF, 0x01, 0x08, 0x80, 0x20)[turn % 5]])
        options = ["--json"] if turn % 3 == 0 else []
        refused[bool(dump(tool, copy, overwrite(data, offset, flipped), *options))] += 1
    print(f"{refused[True]} refused, {refused[False]} read")


def main(tool: str, file: str, mode: str, number: str, patch: str = "") -> None:
    data, copy = Path(file).read_bytes(), Path(file + ".damaged")
    if mode == "sweep":
        sweep(tool, copy, data, int(number))
        return
    sections = read_sections(data)
    entries, tables = sections[b"inlay_entries"], sections[b".rodata"]
    start = entries.offset
    if mode == "table":
        distance, = struct.unpack_from("<i", data, start + 4)
        start = entries.address + 4 + distance - tables.address + tables.offset
    print(dump(tool, copy, overwrite(data, start + int(number), bytes.fromhex(patch))), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
