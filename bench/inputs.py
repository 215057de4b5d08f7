"""Seeded input files, generated on first use and kept under target/bench/inputs."""

import os
import subprocess
from pathlib import Path

from build import WORK, cpp_program
from measure import BenchmarkError


def generated(kind: str, *sizes: int) -> Path:
    """The file that tools/generate.cpp writes for these arguments."""
    generator = cpp_program("tools/generate")
    arguments = [kind, *map(str, sizes)]
    path = WORK / "inputs" / f"{'-'.join(arguments)}.txt"
    if path.exists() and path.stat().st_mtime >= generator.stat().st_mtime:
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        done = subprocess.run([generator, *arguments], stdout=file, stderr=subprocess.PIPE)
        # Writing back to the disk must not overlap the timed runs.
        os.fsync(file.fileno())
    if done.returncode != 0:
        raise BenchmarkError(f"cannot generate {path}: {done.stderr.decode()}")
    if done.stderr:
        path.with_suffix(".edge").write_bytes(done.stderr)
    partial.replace(path)
    return path


def marked_edge(graph: Path) -> int:
    """The place, from 1, of the edge that the generator chose to be cut."""
    return int(graph.with_suffix(".edge").read_text())
