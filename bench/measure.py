"""Times whole processes and takes their peak resident size."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from build import cpp_program

STOPPED_AT_A_LIMIT = 3


class BenchmarkError(Exception):
    """A program failed or gave a wrong answer."""


@dataclass(frozen=True)
class Command:
    """A process to run. If it `may_stop`, meeting one of Grundy's limits is no failure."""

    argv: Sequence[str | Path]
    stdin: Path = Path(os.devnull)
    discard_output: bool = False
    unlimited_stack: bool = False
    may_stop: bool = False

    def __str__(self) -> str:
        redirection = "" if self.stdin == Path(os.devnull) else f" < {shlex.quote(str(self.stdin))}"
        return shlex.join(map(str, self.argv)) + redirection


@dataclass(frozen=True)
class Measurement:
    """What a command cost, and what it printed."""

    seconds: float
    peak_bytes: int
    output: str
    stopped: bool = False


def run(command: Command) -> Measurement:
    """Runs a command once. Its output goes to a file, so that no reader competes with it."""
    stack = "unlimited" if command.unlimited_stack else "default"
    with tempfile.TemporaryDirectory(prefix="grundy-bench-") as directory:
        report = Path(directory, "report")
        output = Path(os.devnull) if command.discard_output else Path(directory, "output")
        with command.stdin.open("rb") as stdin, output.open("wb") as stdout:
            done = subprocess.run(
                [cpp_program("tools/launch"), report, stack, *command.argv],
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
            )
        stopped = command.may_stop and done.returncode == STOPPED_AT_A_LIMIT
        if done.returncode != 0 and not stopped:
            message = done.stderr.decode(errors="replace").rstrip()
            raise BenchmarkError(f"exit status {done.returncode} from {command}\n{message}")
        seconds, peak_bytes = report.read_text().split()
        return Measurement(float(seconds), int(peak_bytes), output.read_text(), stopped)


def race(commands: Sequence[Command], repeats: Sequence[int]) -> list[Measurement]:
    """Runs the commands in turn, each its number of times: its least time and greatest size."""
    taken: list[list[Measurement]] = [[] for _ in commands]
    for turn in range(max(repeats)):
        for command, count, runs in zip(commands, repeats, taken, strict=True):
            if turn < count:
                runs.append(run(command))
    return [
        Measurement(
            seconds=min(each.seconds for each in runs),
            peak_bytes=max(each.peak_bytes for each in runs),
            output=runs[-1].output,
            stopped=any(each.stopped for each in runs),
        )
        for runs in taken
    ]
