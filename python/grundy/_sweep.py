"""Sweeps, on this machine or on Dask."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any

from grundy import _native
from grundy._errors import InputError

if TYPE_CHECKING:
    from dask.distributed import Client

Cell = bool | int | Fraction | str
Path = str | PathLike[str]

# Enough to keep a large cluster busy, and few enough for its scheduler.
IN_FLIGHT = 8192
# Python refuses to read a number of many more digits.
RATIONAL = re.compile(r"(?:0|-?[1-9][0-9]{0,4000})(/[1-9][0-9]{0,4000})?")


def _cell(text: str) -> Cell:
    if number := RATIONAL.fullmatch(text):
        return Fraction(text) if number[1] else int(text)
    return {"true": True, "false": False}.get(text, text)


def _texts(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


class Sweep:
    """The results of `sweep` or `merge`. Numbers and truths are Python's own; all else is text."""

    positions: int
    """The positions of the shards that are saved."""
    matches: int
    """Those of them that meet the condition."""
    shards: int
    """The shards of the whole sweep."""
    saved_shards: int
    """Fewer than `shards` after a run with `shard=`."""

    def __init__(self, saved: _native.Shards) -> None:
        self._saved = saved
        self.positions, self.matches, self.shards, self.saved_shards = saved.totals()

    @cached_property
    def rows(self) -> list[dict[str, Cell]]:
        """Each row's `number`, `position` and columns, as `pandas.DataFrame` takes them."""
        names = ["number", "position", *self._saved.columns()]
        return [
            dict(zip(names, (number, position, *map(_cell, cells)), strict=True))
            for number, position, cells in self._saved.rows()
        ]

    @cached_property
    def histograms(self) -> dict[str, dict[Cell, int]]:
        """For each histogram, how many matches have each value."""
        return {
            name: {_cell(value): count for value, count in counts}
            for name, counts in self._saved.histograms()
        }

    def __repr__(self) -> str:
        return f"<Sweep: {self.matches} of {self.positions} positions match>"


def sweep(
    family: str,
    *over: str | int | PathLike[str],
    graphs: Iterable[str] | None = None,
    cells: str | None = None,
    symmetric: bool = False,
    columns: str | Iterable[str] = (),
    where: str | None = None,
    top: int | None = None,
    by: str | None = None,
    histograms: str | Iterable[str] = (),
    define: str | None = None,
    output: Path | None = None,
    shard: str | None = None,
    client: Client | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    threads: int | None = None,
) -> Sweep:
    """Ask a question of every position of a family, in the words of `grundy sweep`.

    `graphs` are lines of graph6, in place of a file. With a Dask `client` the shards run on its
    workers, and are saved here as they come.
    """
    if client is not None and (timeout, memory, threads) != (None, None, None):
        raise InputError("timeout, memory and threads are for a sweep without a client")
    if top is not None and top < 1:
        raise InputError("top must be at least 1")
    words = {
        "family": family,
        "over": [str(word) for word in over],
        "graphs": None if graphs is None else "\n".join(_texts(graphs)),
        "cells": cells,
        "symmetric": symmetric,
        "define": define,
        "columns": _texts(columns),
        "filter": where,
        "top": top,
        "by": by,
        "histograms": _texts(histograms),
    }
    saved = _native.Shards(words, output, shard)
    if client is None:
        saved.run(timeout, memory, threads)
    else:
        _run_on(client, saved)
    saved.finish()
    return Sweep(saved)


def merge(*parts: Path, output: Path | None = None) -> Sweep:
    """Join the databases that the parts of one sweep have written, or read a finished one."""
    return Sweep(_native.Shards.merge(parts, output))


def _shard(task: str, definition: str) -> str:
    return _native.work_out(definition, task)


def _run_on(client: Any, saved: _native.Shards) -> None:  # noqa: ANN401
    from dask.distributed import as_completed

    definition, waiting = saved.definition(), iter(saved.missing())
    running: Any = as_completed()  # type: ignore[no-untyped-call]
    futures: set[Any] = set()

    def submit(count: int) -> None:
        if tasks := [saved.task(shard) for shard in islice(waiting, count)]:
            more = client.map(_shard, tasks, definition=definition, pure=False)
            futures.update(more)
            running.update(more)

    try:
        submit(IN_FLIGHT)
        for done in running.batches():
            saved.save(client.gather(done, errors="skip"))
            for future in done:
                if future.status in ("error", "cancelled"):
                    future.result()
            futures.difference_update(done)
            submit(len(done))
    finally:
        if futures:
            client.cancel(list(futures))
    if missing := saved.missing():
        raise RuntimeError(f"the cluster lost {len(missing)} shards; run the sweep again")
