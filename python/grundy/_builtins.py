"""The language's rulesets and functions, from the engine's own lists."""

from grundy._native import functions

# Python has its own way to do these. A `pathlib.Path` stands for `file(...)`.
_LEFT_OUT = {
    *("abs", "count", "file", "game", "gcd", "isqrt", "len"),
    *("max", "min", "popcount", "replace", "sort", "sum"),
}

_FUNCTIONS = {name: function for name, function in functions().items() if name not in _LEFT_OUT}
globals().update(_FUNCTIONS)
__all__ = sorted(_FUNCTIONS)
