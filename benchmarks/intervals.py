"""Seeded simulations with known strengths, behind the ladder's and the grades' figures.

Run `python -m benchmarks.intervals [coverage] [grades] [speed]`; by default, all.
"""

import dataclasses
import sys
import time
import tracemalloc
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from arena.ratings.fit import fit
from arena.ratings.payoff import mean_payoff
from arena.ratings.results import Floats, Ints, Results
from arena.ratings.scale import CENTRE_ELO, ELO_PER_LOGIT


class Luck(Enum):
    """What the matches of a block have in common."""

    NONE = "independent"
    SEAT = "deal favours a seat"
    BOT = "deal favours a bot"
    HALF = "it decides for half the bots"


class Table(NamedTuple):
    seats: int
    winner_only: bool

    def __str__(self) -> str:
        return f"{self.seats} seats, {'winner only' if self.winner_only else 'ranked'}"


class Field(NamedTuple):
    bots: int
    spread_elo: float = 100
    """The standard deviation of their strengths."""
    anchored: bool = False


def simulate(rng: Generator, elo: Floats, table: Table, blocks: int, luck: Luck) -> Results:
    """Play random line-ups through every rotation. Gumbel noise makes `elo` the exact truth."""
    seats = table.seats
    lineups = rng.random((blocks, len(elo)), np.float32).argpartition(seats - 1)[:, :seats]
    turns = (np.arange(seats)[:, None] + np.arange(seats)) % seats
    players = lineups[:, turns]
    noise = rng.gumbel(size=players.shape)
    if luck is not Luck.NONE:
        deal = rng.gumbel(size=lineups.shape)
        shared = deal[:, None] if luck is Luck.SEAT else deal[:, turns]
        swayed = players % 2 == 0 if luck is Luck.HALF else rng.random((blocks, seats, 1)) < 0.7
        noise = np.where(swayed, shared, noise)
    places = _places((elo[players] / ELO_PER_LOGIT + noise).reshape(-1, seats), table)
    return Results.from_arrays(np.arange(blocks).repeat(seats), players.reshape(-1, seats), places)


def _places(merits: Floats, table: Table) -> Ints:
    places = (-merits).argsort().argsort() + 1
    return np.minimum(places, 2) if table.winner_only else places


def coverage(
    field: Field, table: Table, blocks: int, luck: Luck, runs: int, *, clustered: bool = True
) -> tuple[float, float]:
    """How often the intervals hold the truth, and the standard error of that between runs."""
    rng = np.random.default_rng(1)
    shares = []
    for _ in range(runs):
        elo = rng.normal(0, field.spread_elo, field.bots)
        results = simulate(rng, elo, table, blocks, luck)
        if not clustered:
            results = dataclasses.replace(results, blocks=np.arange(len(results)))
        anchor = int(results.players[0]) if field.anchored else None
        standings = fit(results, winner_only=table.winner_only, anchor=anchor).standings
        rows = [row for row in standings if row.group == 0]
        centre = [row.player for row in rows] if anchor is None else [anchor]
        truth = CENTRE_ELO + elo - elo[centre].mean()
        held = [holds(r.low, truth[r.player], r.high) for r in rows if r.player != anchor]
        shares.append(np.mean(held))
    return float(np.mean(shares)), float(np.std(shares) / np.sqrt(runs))


def holds(low: float | None, truth: float, high: float | None) -> bool:
    return (low is None or low <= truth) and (high is None or truth <= high)


def grade_coverage(table: Table, gap_elo: float, blocks: int, luck: Luck, runs: int) -> float:
    """How often the interval of a mean payoff holds the truth."""
    rng = np.random.default_rng(3)
    rivals = table.seats - 1 if table.winner_only else 1
    truth = 1 / (1 + rivals * np.exp(-gap_elo / ELO_PER_LOGIT))
    elo = np.array([gap_elo] + [0.0] * (table.seats - 1))
    covered = 0
    for _ in range(runs):
        results = simulate(rng, elo, table, blocks, luck)
        places = results.places[results.players == 0].reshape(blocks, table.seats)
        payoffs = (
            1.0 * (places == 1) if table.winner_only else (table.seats - places) / (table.seats - 1)
        )
        grade = mean_payoff(payoffs.tolist())
        covered += grade.low <= truth <= grade.high
    return covered / runs


TABLES = (Table(2, False), Table(4, False), Table(4, True), Table(6, False), Table(6, True))


def report_coverage() -> None:
    print("Coverage of the ladder's 95% intervals, from about 3,000 a figure. By luck:")
    print("  " + "; ".join(luck.value for luck in Luck))
    for table in TABLES:
        print(table)
        seats = table.seats
        for field, blocks in (
            (Field(seats), 12),
            (Field(seats, 300), 12),
            (Field(8), 12),
            (Field(8, 300), 48),
            (Field(8, anchored=True), 48),
            (Field(30, 200), 12 * 30 // seats),
            (Field(8), 300),
        ):
            found = (coverage(field, table, blocks, luck, 3000 // field.bots) for luck in Luck)
            print(
                f"  {field.bots:2} bots ± {field.spread_elo} Elo, {blocks:3} blocks",
                *(f"{share:6.1%} ± {error:.1%}" for share, error in found),
                "anchored" * field.anchored,
                flush=True,
            )
        naive, _ = coverage(Field(8), table, 48, Luck.BOT, 100, clustered=False)
        print(f"  8 bots, ignoring 48 blocks whose {Luck.BOT.value}: {naive:.1%}")


def report_grades() -> None:
    print("Coverage of a mean payoff's 95% interval: 100 Elo above the baselines, 1,000 runs")
    for table in TABLES:
        for luck in Luck:
            few, many = (grade_coverage(table, 100, blocks, luck, 1000) for blocks in (12, 200))
            print(f"  {table!s:21} {luck.value:28} 12 blocks {few:.1%}   200 blocks {many:.1%}")


def report_speed() -> None:
    rng = np.random.default_rng(4)
    elo = rng.normal(0, 200, 1000)
    parts = [simulate(rng, elo, Table(4, False), 10_000, Luck.SEAT) for _ in range(25)]
    results = Results.from_arrays(
        np.arange(250_000).repeat(4),
        np.concatenate([part.players for part in parts]).reshape(-1, 4),
        np.concatenate([part.places for part in parts]).reshape(-1, 4),
    )
    wall_s, cpu_s = time.perf_counter(), time.process_time()
    fit(results, winner_only=False)
    wall_s, cpu_s = time.perf_counter() - wall_s, time.process_time() - cpu_s
    tracemalloc.start()
    fit(results, winner_only=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(
        f"Fitting 1,000 bots and {len(results):,} four-seat matches: {wall_s:.1f} s "
        f"({cpu_s:.1f} s of CPU), {peak / 1e6:.0f} MB besides the results"
    )


REPORTS: dict[str, Callable[[], None]] = {
    "coverage": report_coverage,
    "grades": report_grades,
    "speed": report_speed,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(REPORTS):
        sys.exit(__doc__)
    for name in sys.argv[1:] or REPORTS:
        REPORTS[name]()
