"""Builds Grundy and the C++ programs."""

import functools
import subprocess
from pathlib import Path

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent
TARGET = ROOT / "target"
WORK = TARGET / "bench"
GRUNDY = TARGET / "release" / "grundy"


def build_grundy() -> None:
    """Brings the program at GRUNDY up to date."""
    subprocess.run(["cargo", "build", "--release", "--target-dir", TARGET], cwd=ROOT, check=True)


@functools.cache
def cpp_program(name: str) -> Path:
    """The program of bench/NAME.cpp, compiled if it or a header beside it has changed."""
    source = BENCH / f"{name}.cpp"
    program = WORK / name
    changed = max(path.stat().st_mtime for path in [source, *source.parent.glob("*.h")])
    if not program.exists() or program.stat().st_mtime < changed:
        program.parent.mkdir(parents=True, exist_ok=True)
        flags = ["-std=c++17", "-O3", "-march=native", "-Wall", "-Wextra"]
        subprocess.run(["g++", *flags, source, "-o", program], check=True)
    return program
