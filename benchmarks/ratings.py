"""Seeded simulations with known strengths, behind the figures for the verdicts of `compare`.

Run `python -m benchmarks.ratings`.
"""

from collections import Counter
from collections.abc import Iterator
from statistics import median

import numpy as np
from numpy.random import Generator

from arena.ratings.comparison import Comparison, Verdict, seats_tried
from arena.ratings.scale import ELO_PER_LOGIT
from benchmarks.intervals import TABLES, Table, holds

Payoffs = Iterator[tuple[list[float], list[float]]]


def paired_payoffs(rng: Generator, table: Table, gap_elo: float) -> Payoffs:
    """OLD is level with its opponents and NEW is `gap_elo` above; the deal is of no help."""
    while True:
        merits = rng.gumbel(size=(100, 2, seats_tried(table.seats), table.seats))
        merits[:, 0, :, 0] += gap_elo / ELO_PER_LOGIT
        share = (merits[..., :1] > merits[..., 1:]).mean(axis=-1)
        yield from (1.0 * (share == 1) if table.winner_only else share).tolist()


def rare_disasters(rng: Generator) -> Payoffs:
    """NEW nearly always gains a little, and now and then loses all of that at once."""
    while True:
        yield ([0.0], [0.98]) if rng.random() < 0.02 else ([1.0], [0.98])


def compare(table: Table, payoffs: Payoffs, most_blocks: int, margin_elo: float = 30) -> Comparison:
    comparison = Comparison(table.seats, winner_only=table.winner_only, margin_elo=margin_elo)
    while not comparison.decided and comparison.blocks < most_blocks:
        comparison.add_block(*next(payoffs))
    return comparison


def report_verdicts() -> None:
    print("Verdicts: margin 30 Elo, at most 10,000 blocks, 400 runs a row")
    rng = np.random.default_rng(2)
    for table in TABLES[:3]:
        for gap_elo in (0, 30, 100):
            runs = [compare(table, paired_payoffs(rng, table, gap_elo), 10_000) for _ in range(400)]
            _print_verdicts(f"{table}, {gap_elo:+} Elo", runs, gap_elo, table)
    table = TABLES[0]
    runs = [compare(table, rare_disasters(rng), 10_000) for _ in range(400)]
    _print_verdicts("rare disasters, +0 Elo", runs, 0, table)


def _print_verdicts(label: str, runs: list[Comparison], gap_elo: float, table: Table) -> None:
    verdicts = Counter(run.verdict for run in runs)
    shares = "  ".join(f"{verdict} {verdicts[verdict] / len(runs):5.1%}" for verdict in Verdict)
    covered = np.mean([holds(d.low, gap_elo, d.high) for d in map(Comparison.difference, runs)])
    matches = 2 * seats_tried(table.seats) * median(run.blocks for run in runs)
    print(f"  {label:31} {shares}  covered {covered:.1%}  median matches {matches:,.0f}")


if __name__ == "__main__":
    report_verdicts()
