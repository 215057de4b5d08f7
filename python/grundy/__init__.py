"""A combinatorial game theory engine: who wins a sum of games, by which moves, and why.

>>> import grundy
>>> grundy.solve(grundy.nim(2, 5, 11, 15)).moves
[<heap 1: 2 -> 1>, <heap 3: 11 -> 8>, <heap 4: 15 -> 12>]
"""

from grundy import _builtins
from grundy._builtins import *  # noqa: F403
from grundy._errors import (
    GrundyError,
    InputError,
    LimitError,
    MemoryLimitError,
    SizeLimitError,
    TimeLimitError,
)
from grundy._native import (
    HeapRule,
    Move,
    Moves,
    Position,
    Solution,
    Thermograph,
    Value,
    __version__,
    parse,
    solve,
)
from grundy._rules import rule
from grundy._sequence import Period, Sequence, sequence

__all__ = [
    "GrundyError",
    "HeapRule",
    "InputError",
    "LimitError",
    "MemoryLimitError",
    "Move",
    "Moves",
    "Period",
    "Position",
    "Sequence",
    "SizeLimitError",
    "Solution",
    "Thermograph",
    "TimeLimitError",
    "Value",
    "__version__",
    "parse",
    "rule",
    "sequence",
    "solve",
]
__all__ += _builtins.__all__
