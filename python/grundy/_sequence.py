"""The Grundy values of heap rules."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from grundy._native import Storage

_FORMATS: dict[int, Literal["B", "H", "I", "Q"]] = {1: "B", 2: "H", 4: "I", 8: "Q"}


@dataclass(frozen=True)
class Period:
    """G(n + length) = G(n) + saltus from heap `start` on. Unless `proven`, it is only observed."""

    length: int
    start: int
    saltus: int
    proven: bool


@dataclass(frozen=True, eq=False)
class Sequence:
    """G(0), G(1), ... and their least period, if they show one.

    `values` is a read-only NumPy array, or a memoryview if NumPy is not installed.
    """

    values: Any
    period: Period | None


def sequence(
    rule: Callable[..., object] | str,
    count: int,
    *,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Sequence:
    """The first `count` values of a rule such as `kayles`, `octal("0.77")` or "0.77"."""
    storage = Storage(rule, count, timeout, memory, threads)
    period = Period(*storage.period) if storage.period else None
    view = _view(storage)
    try:
        import numpy
    except ImportError:
        return Sequence(view, period)
    return Sequence(numpy.asarray(view), period)


def _view(storage: Storage) -> memoryview:
    # The stable ABI of Python 3.10 cannot export a buffer, so ctypes does it.
    address, size, width = storage.layout
    block: Any = (ctypes.c_ubyte * size).from_address(address)
    block.owner = storage
    view = memoryview(block if size else b"").toreadonly()
    return view.cast("B").cast(_FORMATS[width])
