"""The geometry of a tuning run's plots."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.games.options import spell_value
from arena.tuning.findings import Effect, Estimate, Findings
from arena.web.render.charts import Axis, spelled
from arena.web.render.wording import brief

_TICKS = 5


class Mark(NamedTuple):
    """An estimate and its interval, in percentages of the plot."""

    across: float
    middle: float
    low: float
    high: float


class Plot(NamedTuple):
    y: Axis
    ticks: Sequence[tuple[str, float]]
    marks: Sequence[Mark]
    picked: Mark

    @property
    def points(self) -> str:
        return spelled((mark.across, mark.middle) for mark in self.marks)

    @property
    def band(self) -> str:
        upper = [(mark.across, mark.high) for mark in self.marks]
        return spelled(upper + [(mark.across, mark.low) for mark in reversed(self.marks)])


def progress_plot(findings: Findings) -> Plot:
    x, y = Axis.over(0, findings.matches, _TICKS), _elo_axis(findings.progress)
    marks = [_mark(each, x.at(float(each.at)), y) for each in findings.progress]
    return Plot(y, [(brief(tick), at) for tick, at in x.ticks], marks, marks[-1])


def effect_plots(findings: Findings) -> list[tuple[Effect, Plot]]:
    """The largest effect first, and all on one scale, so that a small one looks small."""
    y = _elo_axis([each for effect in findings.effects for each in effect.curve])
    return [(effect, _effect_plot(effect, y)) for effect in findings.ranked]


def _effect_plot(effect: Effect, y: Axis) -> Plot:
    count, inset = len(effect.curve), 0 if effect.ordered else 0.5
    places = [round(100 * (n + inset) / (count - 1 + 2 * inset), 2) for n in range(count)]
    marks = [_mark(each, at, y) for each, at in zip(effect.curve, places, strict=True)]
    labels = [spell_value(each.at) for each in effect.curve]
    ticks = list(zip(labels, places, strict=True))[:: -(-(count - 1) // _TICKS)]
    return Plot(y, ticks, marks, marks[labels.index(spell_value(effect.best))])


def _elo_axis(estimates: Sequence[Estimate]) -> Axis:
    return Axis.of_ratings([0, *(end for each in estimates for end in (each.low, each.high))], 5)


def _mark(estimate: Estimate, across: float, y: Axis) -> Mark:
    return Mark(across, *(round(100 - y.at(elo), 2) for elo in estimate[1:]))
