"""The targets that a row can be held to."""

from dataclasses import dataclass
from typing import Protocol

from measure import Measurement


@dataclass(frozen=True)
class Result:
    """Grundy's measurement, and its rival's if the row has one."""

    grundy: Measurement
    rival: Measurement | None

    @property
    def stopped(self) -> bool:
        """Whether a limit kept either side from an answer."""
        return self.grundy.stopped or (self.rival is not None and self.rival.stopped)

    @property
    def speedup(self) -> float:
        """The rival's time over Grundy's."""
        if self.rival is None:
            raise ValueError("a ratio needs a rival")
        return self.rival.seconds / self.grundy.seconds


@dataclass(frozen=True)
class Verdict:
    """A measured figure beside its target."""

    figure: str
    target: str
    met: bool


class Target(Protocol):
    def judge(self, result: Result) -> Verdict: ...


@dataclass(frozen=True)
class Faster:
    """At least `factor` times as fast as the rival."""

    factor: float

    def judge(self, result: Result) -> Verdict:
        target = "no slower" if self.factor == 1 else f"{self.factor:g}x faster"
        return Verdict(f"{result.speedup:.2f}x the speed", target, result.speedup >= self.factor)


@dataclass(frozen=True)
class TimeWithin:
    """At most `factor` times the rival's time."""

    factor: float

    def judge(self, result: Result) -> Verdict:
        ratio = 1 / result.speedup
        return Verdict(f"{ratio:.2f}x the time", f"at most {self.factor:g}x", ratio <= self.factor)


@dataclass(frozen=True)
class Under:
    """Less than a fixed time."""

    milliseconds: float

    def judge(self, result: Result) -> Verdict:
        taken = 1000 * result.grundy.seconds
        target = f"under {self.milliseconds:g} ms"
        return Verdict(f"{taken:.2f} ms", target, taken < self.milliseconds)


@dataclass(frozen=True)
class MicrosecondsBeyondRival:
    """Less than `limit` microseconds above the rival's time for each of `calls` calls."""

    limit: float
    calls: int

    def judge(self, result: Result) -> Verdict:
        if result.rival is None:
            raise ValueError("a difference needs a rival")
        each = 1e6 * (result.grundy.seconds - result.rival.seconds) / self.calls
        return Verdict(f"{each:.2f} us more a call", f"under {self.limit:g} us", each < self.limit)


@dataclass(frozen=True)
class MemoryUnder:
    """A peak resident size of less than a fixed amount."""

    gigabytes: float

    def judge(self, result: Result) -> Verdict:
        used = result.grundy.peak_bytes / 1e9
        return Verdict(f"{used:.2f} GB", f"under {self.gigabytes:g} GB", used < self.gigabytes)


@dataclass(frozen=True)
class BytesEach:
    """A peak resident size of at most `limit` bytes for each of `count` items."""

    limit: int
    count: int
    item: str

    def judge(self, result: Result) -> Verdict:
        each = result.grundy.peak_bytes / self.count
        return Verdict(f"{each:.1f} B/{self.item}", f"at most {self.limit} B", each <= self.limit)


@dataclass(frozen=True)
class BytesBeyondRival:
    """A peak resident size at most `limit` bytes above the rival's for each of `count` items."""

    limit: float
    count: int
    item: str

    def judge(self, result: Result) -> Verdict:
        if result.rival is None:
            raise ValueError("a difference needs a rival")
        each = (result.grundy.peak_bytes - result.rival.peak_bytes) / self.count
        return Verdict(f"{each:.2f} B/{self.item}", f"at most {self.limit} B", each <= self.limit)


@dataclass(frozen=True)
class NoMoreMemory:
    """A peak resident size of at most the rival's."""

    def judge(self, result: Result) -> Verdict:
        if result.rival is None:
            raise ValueError("a ratio needs a rival")
        ratio = result.grundy.peak_bytes / result.rival.peak_bytes
        return Verdict(f"{ratio:.2f}x the memory", "no more memory", ratio <= 1)


@dataclass(frozen=True)
class MemoryWithin:
    """A peak resident size of at most `factor` times the rival's, plus `megabytes`."""

    factor: float
    megabytes: float

    def judge(self, result: Result) -> Verdict:
        if result.rival is None:
            raise ValueError("a ratio needs a rival")
        used = result.grundy.peak_bytes / 1e6
        most = self.factor * result.rival.peak_bytes / 1e6 + self.megabytes
        return Verdict(f"{used:.1f} MB", f"at most {most:.1f} MB", used <= most)
