"""Builds Grundy, its rivals and the tools."""

import functools
import os
import shutil
import subprocess
import venv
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


@functools.cache
def cgt_program() -> Path:
    """The program of bench/peers/cgt, built if one of its sources has changed."""
    package = BENCH / "peers" / "cgt"
    program = WORK / "peers" / "cgt"
    sources = [*package.glob("Cargo.*"), *package.glob("src/*.rs"), BENCH / "day3/src/births.rs"]
    changed = max(path.stat().st_mtime for path in sources)
    if not program.exists() or program.stat().st_mtime < changed:
        program.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(_cargo_build(package, "--locked") / "cgt-peer", program)
    return program


def ogsolve_program() -> Path:
    return _installed("ogsolve", "0.0.7")


def igsolve_program() -> Path:
    return _installed("igsolve", "0.1.2")


@functools.cache
def _installed(crate: str, version: str) -> Path:
    """The program of a crate, installed on first use and tuned for this CPU."""
    root = WORK / "peers" / crate
    program = root / "bin" / crate
    if not program.exists():
        tuning = {
            "RUSTFLAGS": "-C target-cpu=native",
            "CARGO_PROFILE_RELEASE_LTO": "fat",
            "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "1",
        }
        command = ["cargo", "install", "--quiet", crate, "--version", version]
        subprocess.run([*command, "--root", root], env=os.environ | tuning, check=True)
    return program


@functools.cache
def rust_program(name: str) -> Path:
    """The program of bench/NAME, up to date and with the workspace's versions of dependencies."""
    package = BENCH / name
    shutil.copy(ROOT / "Cargo.lock", package)
    return _cargo_build(package) / name


@functools.cache
def python_with_grundy() -> Path:
    """An interpreter in whose environment `pip install .` has just run."""
    environment = WORK / "venv"
    venv.create(environment, with_pip=True)
    python = environment / "bin" / "python"
    subprocess.run([python, "-m", "pip", "install", "--quiet", f"{ROOT}[cluster]"], check=True)
    return python


def day3_program() -> Path:
    """The program of bench/day3."""
    return rust_program("day3")


def _cargo_build(package: Path, *flags: str) -> Path:
    """Builds a package outside the workspace, and gives the directory of its programs."""
    target = WORK / "cargo"
    command: list[str | Path] = ["cargo", "build", "--release", "--quiet", "--target-dir", target]
    subprocess.run([*command, *flags], cwd=package, check=True)
    return target / "release"
