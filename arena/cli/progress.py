"""How far a run has got: a bar on a terminal, and an occasional line anywhere else."""

import time
from collections.abc import Callable
from typing import Self

from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arena.cli.output import console, say
from arena.tournament.quantities import roughly

_REDRAW_S = 0.2
_FIRST_ESTIMATE_S = 1.5
_FIRST_LINE_S = 5.0
_LONGEST_SILENCE_S = 300.0


class Forecast:
    """Time left, at the pace since the first match ended: starting the bots comes only once."""

    def __init__(self) -> None:
        self._start: tuple[float, int] | None = None
        self._first: tuple[float, int] | None = None

    def time_left_s(self, now: float, done: int, total: int) -> float | None:
        self._start = self._start or (now, done)
        if self._first is None and done > self._start[1]:
            self._first = (now, done)
        if self._first is None or now - self._first[0] < _FIRST_ESTIMATE_S:
            return None
        since, then = self._first if done > self._first[1] else self._start
        return (total - done) * (now - since) / (done - then)


class Progress:
    """A context manager. It prints to standard error, and the bar leaves no trace."""

    def __init__(self, remark: Callable[[], str] | None = None) -> None:
        """`remark` gives what to show in place of the time left, for a run that may stop early."""
        self._remark = remark
        self._forecast = Forecast()
        self._began = self._due = time.monotonic()
        self._live = None
        target = console(stderr=True)
        if target.is_terminal and not target.is_dumb_terminal:
            self._live = Live(
                console=target, auto_refresh=False, transient=True, redirect_stdout=False
            )
        else:
            self._due += _FIRST_LINE_S

    def __enter__(self) -> Self:
        if self._live:
            self._live.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if self._live:
            self._live.stop()

    def show(self, done: int, total: int) -> None:
        now = time.monotonic()
        left_s = self._forecast.time_left_s(now, done, total)
        if now < self._due or (left_s is None and not self._live):
            return
        count = f"{done:,} of {'at most ' if self._remark else ''}{total:,} matches"
        if self._remark:
            remark = self._remark()
        else:
            remark = "" if left_s is None else f"about {roughly(left_s)} left"
        if self._live:
            width = 12 if self._remark else 28
            self._live.update(_bar(done, total, width, count, remark), refresh=True)
            self._due = now + _REDRAW_S
        else:
            say(f"{count}; {remark}.", stderr=True)
            self._due = now + min(2 * (now - self._began), _LONGEST_SILENCE_S)


def _bar(done: int, total: int, width: int, count: str, remark: str) -> Table:
    row = Table.grid(padding=(0, 2))
    row.add_column()
    row.add_column(no_wrap=True)
    row.add_column(no_wrap=True)
    bar = ProgressBar(total, done, width, complete_style="cyan", finished_style="green")
    row.add_row(bar, count, Text(remark, "dim"))
    return row
