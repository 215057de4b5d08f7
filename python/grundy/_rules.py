"""Games that are written as Python functions."""

import functools
import inspect
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import Any, Generic, Literal, ParamSpec, Protocol, overload

from grundy._native import Memo, Position, Value, rule_position

P = ParamSpec("P")
Options = Iterable[Position | Value | int | Fraction]


class Rule(Generic[P]):
    """A function that gives options, as one that gives positions."""

    def __init__(self, function: Callable[P, Any], partizan: bool) -> None:
        functools.update_wrapper(self, function, updated=())
        self._function: Callable[..., Any] = function
        self._name: str = getattr(function, "__name__", "rule")
        self._signature = inspect.signature(function)
        self._partizan = partizan
        self._memos: dict[tuple[Hashable, ...], Memo] = {}
        if any(p.kind in (p.KEYWORD_ONLY, p.VAR_KEYWORD) for p in self._parameters()):
            raise TypeError("a rule cannot have keyword-only parameters")
        is_plain = all(p.default is p.empty for p in self._parameters())
        self._arity = len(self._signature.parameters) if is_plain else None

    def _parameters(self) -> Iterable[inspect.Parameter]:
        return self._signature.parameters.values()

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Position:
        arguments: tuple[Hashable, ...] = args
        if kwargs or len(args) != self._arity:
            bound = self._signature.bind(*args, **kwargs)
            bound.apply_defaults()
            arguments = bound.args
        try:
            memo = self._memos.get(arguments) or self._memos.setdefault(arguments, Memo())
        except TypeError as error:
            raise TypeError(f"the arguments of {self._name} must be hashable: {error}") from None
        return rule_position(self, arguments, memo, self._partizan)

    def __repr__(self) -> str:
        return f"<rule {self._name}>"

    def __reduce__(self) -> str:
        return getattr(self._function, "__qualname__", self._name)

    def _text(self, arguments: tuple[Hashable, ...]) -> str:
        return f"{self._name}({', '.join(map(repr, arguments))})"

    def _options(self, arguments: tuple[Hashable, ...]) -> tuple[Options, Options]:
        options = self._function(*arguments)
        if not self._partizan:
            if not isinstance(options, Iterable):
                raise TypeError(f"{self._text(arguments)} must give an iterable of options")
            return options, ()
        match options:
            case (Iterable() as left, Iterable() as right):
                return left, right
        raise TypeError(f"{self._text(arguments)} must give a pair: Left's options and Right's")


class _Impartial(Protocol):
    def __call__(self, function: Callable[P, Options], /) -> Callable[P, Position]: ...


class _Partizan(Protocol):
    def __call__(
        self, function: Callable[P, tuple[Options, Options]], /
    ) -> Callable[P, Position]: ...


@overload
def rule(function: Callable[P, Options], /) -> Callable[P, Position]: ...
@overload
def rule(function: None = None, /, *, partizan: Literal[False] = False) -> _Impartial: ...
@overload
def rule(function: None = None, /, *, partizan: Literal[True]) -> _Partizan: ...
def rule(function: Callable[..., Any] | None = None, /, *, partizan: bool = False) -> object:
    """Makes a game of a function that gives the options of the position with those arguments.

    An option is any game: a call of the rule, a sum of such calls, a built-in position or a value.
    A partizan rule gives a pair, Left's options and Right's. The arguments must be hashable, and
    the function must depend on nothing else, since each position's value is remembered.
    """
    if function is None:
        return lambda function: Rule(function, partizan)
    return Rule(function, partizan)
