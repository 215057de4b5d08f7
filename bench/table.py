"""The report, as a Markdown table printed a line at a time."""

import platform
from collections.abc import Sequence
from pathlib import Path

from row import Row
from targets import Result, Verdict

COLUMNS = ("Work", "Grundy", "Rival", "Ratio", "Target", "Result")


def cpu_name() -> str:
    for line in Path("/proc/cpuinfo").read_text().splitlines():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()


def print_heading() -> None:
    print(f"CPU: {cpu_name()}\n")
    _print_cells(*COLUMNS)
    _print_cells(*("---" for _ in COLUMNS))


def print_row(row: Row, result: Result, verdicts: Sequence[Verdict]) -> None:
    missed = [verdict.target for verdict in verdicts if not verdict.met]
    _print_cells(
        row.work,
        _duration(result.grundy.seconds),
        f"{_duration(result.rival.seconds)} ({row.rival_name})" if result.rival else "",
        ", ".join(verdict.figure for verdict in verdicts),
        ", ".join(verdict.target for verdict in verdicts),
        f"**missed**: {', '.join(missed)}" if missed else "met",
    )


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"


def _print_cells(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
