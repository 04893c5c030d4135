"""Seeded simulations with known strengths, behind the figures for the verdicts of `compare`.

Run `python -m benchmarks.ratings`.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from statistics import median

import numpy as np
from numpy.random import Generator

from arena.ratings.comparison import Comparison, Evidence, Verdict, match_evidence
from arena.ratings.scale import ELO_PER_LOGIT
from benchmarks.intervals import Table, holds

TABLES = (Table(2, False), Table(4, False), Table(4, True), Table(6, False), Table(6, True))
RUNS = 400


def shared_table(rng: Generator, table: Table, gap_elo: float) -> Iterator[Evidence]:
    """NEW is `gap_elo` above OLD, and they split the seats. Sharing a deal is of no help."""
    half = table.seats // 2
    while True:
        merits = rng.gumbel(size=(200, table.seats))
        merits[:, :half] += gap_elo / ELO_PER_LOGIT
        places = (-merits).argsort().argsort() + 1
        matches = [
            match_evidence(row[:half], row[half:], winner_only=table.winner_only)
            for row in (np.minimum(places, 2) if table.winner_only else places).tolist()
        ]
        yield from itertools.starmap(Evidence, np.reshape(matches, (-1, 2, 2)).mean(1).tolist())


def rare_disasters(rng: Generator) -> Iterator[Evidence]:
    """NEW nearly always gains a little, and now and then loses all of that at once."""
    while True:
        yield Evidence(-0.98 if rng.random() < 0.02 else 0.02, 1)


def compare(blocks: Iterator[Evidence], most_blocks: int, margin_elo: float = 30) -> Comparison:
    comparison = Comparison(margin_elo)
    while not comparison.decided and comparison.blocks < most_blocks:
        comparison.add_block(next(blocks))
    return comparison


def report_verdicts() -> None:
    print(f"Verdicts: margin 30 Elo, at most 10,000 blocks, {RUNS} runs a row")
    rng = np.random.default_rng(2)
    for table in TABLES:
        for gap_elo in (0, 30, 100):
            runs = [compare(shared_table(rng, table, gap_elo), 10_000) for _ in range(RUNS)]
            _print_verdicts(f"{table}, {gap_elo:+} Elo", runs, gap_elo)
    runs = [compare(rare_disasters(rng), 10_000) for _ in range(RUNS)]
    _print_verdicts("rare disasters, +0 Elo", runs, 0)
    print("With a margin of 1 Elo, so that looking goes on for 3,000 blocks")
    for label, blocks in (
        (str(TABLES[0]), shared_table(rng, TABLES[0], 0)),
        ("rare disasters", rare_disasters(rng)),
    ):
        _print_verdicts(f"{label}, +0 Elo", [compare(blocks, 3000, 1) for _ in range(RUNS)], 0)


def _print_verdicts(label: str, runs: list[Comparison], gap_elo: float) -> None:
    verdicts = Counter(run.verdict for run in runs)
    shares = "  ".join(f"{verdict} {verdicts[verdict] / len(runs):5.1%}" for verdict in Verdict)
    covered = np.mean([holds(d.low, gap_elo, d.high) for d in map(Comparison.difference, runs)])
    matches = 2 * median(run.blocks for run in runs)
    print(f"  {label:31} {shares}  covered {covered:.1%}  median matches {matches:,.0f}")


if __name__ == "__main__":
    report_verdicts()
