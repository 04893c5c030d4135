"""Measuring against a yardstick that is taken before and after each run, and giving the spread."""

import argparse
from collections.abc import Callable, Sequence
from statistics import fmean, median
from typing import Any, NamedTuple

Measure = Callable[[], float]


class Ratios(NamedTuple):
    runs: list[float]
    yardsticks: list[float]
    """One more than the runs: each run lies between two."""

    @property
    def each(self) -> list[float]:
        return [run / fmean(self.yardsticks[n : n + 2]) for n, run in enumerate(self.runs)]

    def show(self, name: str, unit: str, yardstick: str, target: float | None = None) -> None:
        """A ratio of times, for which `unit` is "s", is given as how many times faster."""
        ratios = [1 / ratio for ratio in self.each] if unit == "s" else self.each
        figures = f"{spread(self.runs)} {unit}; {yardstick}: {spread(self.yardsticks)}"
        met = None if target is None else median(ratios) >= target
        row(name, f"{spread(ratios)} ×; {figures}", met)


def between(ours: Sequence[Measure], yardsticks: Sequence[Measure], repeats: int) -> list[Ratios]:
    """Take turns at the two. Return the ratios of each of ours to each yardstick, in that order."""
    runs, readings = [], [[measure() for measure in yardsticks]]
    for _ in range(repeats):
        runs.append([measure() for measure in ours])
        readings.append([measure() for measure in reversed(yardsticks)][::-1])
    return [
        Ratios(list(run), list(reading))
        for run in zip(*runs, strict=True)
        for reading in zip(*readings, strict=True)
    ]


def spread(values: Sequence[float]) -> str:
    """The median, with the lowest and the highest."""
    middle, low, high = (
        f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
        for value in (median(values), min(values), max(values))
    )
    return middle if len(values) == 1 else f"{middle} ({low} to {high})"


def row(name: str, figures: str, met: bool | None = None) -> None:
    verdict = {True: "  on target", False: "  MISSES ITS TARGET", None: ""}[met]
    print(f"{name:44}{figures}{verdict}", flush=True)


def run_parts(bench: type, description: str | None, **more_flags: str) -> None:
    """Be a benchmark's command line. Each public method of `bench` is a part."""
    parts: dict[str, Any] = {name: part for name, part in vars(bench).items() if name[0] != "_"}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--game", action="append", help="only this game; repeat it for more")
    parser.add_argument(
        "--release", default=".venv-0.1.0/bin/python", help="a Python that has Arena 0.1.0"
    )
    for flag, meaning in more_flags.items():
        parser.add_argument(f"--{flag}", help=meaning)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    measuring = bench(given)
    for name in given.parts or parts:
        parts[name](measuring)
