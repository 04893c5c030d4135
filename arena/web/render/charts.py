"""The geometry of the charts. Positions are percentages, so the templates' SVG fits any width."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from arena.store.standings.history import History, Point
from arena.store.standings.ranking import Standing

_SHADES = 4
"""How many shades the heat map has on either side of even."""


@dataclass(frozen=True)
class Axis:
    least: float
    most: float
    step: int

    @classmethod
    def over(cls, least: float, most: float, ticks: int) -> Self:
        """Span the values, with about this many round ticks at most."""
        most = max(most, least + 1)
        rough = max((most - least) / ticks, 1)
        unit = 10 ** math.floor(math.log10(rough))
        return cls(least, most, next(unit * n for n in (1, 2, 5, 10) if unit * n >= rough))

    @classmethod
    def of_ratings(cls, values: Iterable[float | None], ticks: int) -> Self:
        known = [value for value in values if value is not None] or [1500]
        margin = max((max(known) - min(known)) * 0.06, 10)
        return cls.over(min(known) - margin, max(known) + margin, ticks)

    def at(self, value: float) -> float:
        share = (value - self.least) / (self.most - self.least)
        return round(100 * min(max(share, 0), 1), 2)

    @property
    def ticks(self) -> list[tuple[int, float]]:
        first = math.ceil(self.least / self.step) * self.step
        return [(tick, self.at(tick)) for tick in range(first, int(self.most) + 1, self.step)]


def interval_axis(rows: Sequence[Standing]) -> Axis:
    return Axis.of_ratings((value for row in rows for value in (row.low, row.elo, row.high)), 5)


class Line(NamedTuple):
    row: Standing
    points: str
    """For a polyline in a box of 100 by 100."""
    band: str
    """The outline of its interval, likewise."""
    end: tuple[float, float]
    releases: Sequence[tuple[int, float, float]]
    """The number of each later version, and where it first shows."""


class LineChart(NamedTuple):
    x: Axis
    y: Axis
    lines: Sequence[Line]


def history_chart(history: History, rows: Sequence[Standing], matches: int) -> LineChart:
    """Draw each bot from its past ratings to its row, which stands at `matches`."""
    tracks = [track(history, row, matches) for row in rows]
    values: list[float | None] = [point.elo for points in tracks for point in points]
    if len(rows) == 1:
        # The first intervals are so wide that they would flatten the line.
        settled = tracks[0][len(tracks[0]) // 4 :]
        values += [bound for point in settled for bound in (point.low, point.high)]
    x, y = Axis.over(0, matches, 6), Axis.of_ratings(values, 6)
    return LineChart(x, y, [_line(*pair, x, y) for pair in zip(rows, tracks, strict=True)])


def of_one_version(history: History, row: Standing) -> History:
    """Leave out where the bot's line follows its other versions."""
    key = row.bot, row.sample
    return {key: [point for point in history.get(key, ()) if point.version == row.version]}


def track(history: History, row: Standing, matches: int) -> list[Point]:
    past = [each for each in history.get((row.bot, row.sample), ()) if each.matches < matches]
    return [*past, Point(matches, row.version or 1, row.elo, row.low, row.high)]


def shade(share: float) -> str:
    """The class of a heat map's cell. The first steps are small, since most margins are."""
    strength = round(_SHADES * (abs(share - 0.5) * 2) ** 0.6)
    return f"{'up' if share > 0.5 else 'down'}-{strength}" if strength else "even"


def _line(row: Standing, points: Sequence[Point], x: Axis, y: Axis) -> Line:
    def spot(point: Point, value: float) -> tuple[float, float]:
        return x.at(point.matches), round(100 - y.at(value), 2)

    middle = [spot(each, each.elo) for each in points]
    upper = [spot(each, y.most if each.high is None else each.high) for each in points]
    lower = [spot(each, y.least if each.low is None else each.low) for each in points]
    releases = [
        (point.version, *spot(point, point.elo))
        for earlier, point in pairwise(points)
        if point.version != earlier.version
    ]
    return Line(row, spelled(middle), spelled(upper + lower[::-1]), middle[-1], releases)


def spelled(spots: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{across:g},{down:g}" for across, down in spots)
