"""How far a run has got: a bar on a terminal, and an occasional line anywhere else."""

import math
import time
from collections import deque
from collections.abc import Callable
from typing import Self

from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from arena.cli.render.output import console, say
from arena.text import counted, seconds

_REDRAW_S = 0.2
_FIRST_ESTIMATE_S = 3.0
_WARM_UP_MATCHES = 100
_LONGEST_WARM_UP_S = 15.0
_FIRST_LINE_S = 4.0
_LONGEST_SILENCE_S = 300.0


class Forecast:
    """Time left, at the pace of the run's later half: at first, bots are still being started."""

    def __init__(self) -> None:
        self._readings: deque[tuple[float, int]] = deque()
        self._began = 0.0
        self._done_before = 0
        self._first_match_at: float | None = None

    def time_left_s(self, now: float, done: int, total: int) -> float | None:
        readings = self._readings
        if not readings:
            self._began, self._done_before = now, done
            readings.append((now, done))
        if self._first_match_at is None and done > self._done_before:
            self._first_match_at = now
        if done > readings[-1][1] and now - readings[-1][0] >= (now - self._began) / 100:
            readings.append((now, done))
        while len(readings) > 2 and readings[1][0] <= (self._began + now) / 2:
            readings.popleft()
        warm = done - self._done_before >= _WARM_UP_MATCHES
        wait_s = _FIRST_ESTIMATE_S if warm else _LONGEST_WARM_UP_S
        if self._first_match_at is None or now - self._first_match_at < wait_s:
            return None
        since, then = readings[0]
        return max(0, total - done) * (now - since) / max(1, done - then)


class Progress:
    """A context manager. It prints to standard error, and the bar leaves no trace."""

    def __init__(self, remark: Callable[[], str] | None = None, deadline: float = math.inf) -> None:
        """`remark` says what is known so far, for a run whose length is only a forecast."""
        self._remark = remark
        self._deadline = deadline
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
        if now < self._due:
            return
        if self._remark:
            count, remarks = counted(done, "match", "matches"), [self._remark()]
        else:
            count, remarks = f"{done:,} of {total:,} matches", []
        if left_s is not None:
            left_s = min(left_s, self._deadline - now)
            remarks.append(f"about {seconds(max(1, round(left_s)), 2)} left")
        self._due = now + self._draw(done, total, count, "; ".join(remarks))

    def _draw(self, done: int, total: int, count: str, remark: str) -> float:
        """Return the seconds until the next drawing."""
        if self._live:
            width = 12 if self._remark else 28
            self._live.update(_bar(done, total, width, count, remark), refresh=True)
            return _REDRAW_S
        say(f"{count}; {remark}." if remark else f"{count}.", stderr=True)
        return min(2 * (time.monotonic() - self._began), _LONGEST_SILENCE_S)


def _bar(done: int, total: int, width: int, count: str, remark: str) -> Table:
    row = Table.grid(padding=(0, 2))
    row.add_column()
    row.add_column(no_wrap=True)
    row.add_column(no_wrap=True)
    bar = ProgressBar(total, done, width, complete_style="cyan", finished_style="green")
    row.add_row(bar, count, Text(remark, "dim"))
    return row
