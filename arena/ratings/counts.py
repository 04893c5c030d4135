"""Summing results over matches, in whole numbers so that their order changes nothing."""

from dataclasses import dataclass

import numpy as np

from arena.ratings.results import CHUNK, Flags, Floats, Ints, Results, pair_weight

_GRID = 2.0**28
"""Multiples of 1 / _GRID add up without rounding, and so in any order."""


@dataclass(frozen=True, eq=False)
class Counts:
    """Totals by player, or by player and rival, for players numbered from 0."""

    points: Floats
    """The weighted points that each player took from each rival."""
    ahead: Ints
    level: Ints
    matches: Ints
    seats: Ints
    wins: Floats
    """A first place that k seats share counts 1/k."""


def count(results: Results, players: int, winner_only: bool) -> Counts:
    points = np.zeros((players, players))
    ahead, level = np.zeros((2, players, players), np.int64)
    matches = np.zeros(players, np.int64)
    wins = np.zeros(players)
    for size, batches in results.by_size():
        ahead_here, level_here = np.zeros((2, players * players), np.int64)
        for batch in batches:
            pairs = batch.pairs(winner_only)
            cells = pairs.player * players + pairs.rival
            np.add.at(ahead_here, cells[pairs.ahead], 1)
            np.add.at(level_here, cells[pairs.level], 1)
            seated = np.sort(batch.players, axis=0)
            matches += np.bincount(seated[np.diff(seated, axis=0, prepend=-1) > 0], None, players)
            first = batch.places == batch.places.min(axis=0)
            share = _on_grid(first / first.sum(axis=0))
            wins += np.bincount(batch.players.ravel(), share.ravel(), players)
        ahead += ahead_here.reshape(ahead.shape)
        level += level_here.reshape(level.shape)
        points += pair_weight(size, winner_only) * (ahead_here + level_here / 2).reshape(
            ahead.shape
        )
    return Counts(points, ahead, level, matches, np.bincount(results.players), wins)


@dataclass(frozen=True, eq=False)
class BlockSums:
    """An entry for each player in each block, block after block."""

    lengths: Ints
    """How many players each block has."""
    players: Ints
    residuals: Floats
    """The weighted points that it took, less those expected."""
    information: Floats
    """The variance that the model gives to that."""

    def scatter(self, players: int) -> Floats:
        """Return UᵀU, where U holds the residuals by block and player."""
        return _gram(self.lengths, self.players, self.residuals, players)


def sum_blocks(results: Results, chances: Floats, fitted: Flags, winner_only: bool) -> BlockSums:
    """Set the results against `chances`, for the pairs of players that `fitted` marks."""
    players = len(chances)
    cells = np.repeat(np.unique(results.blocks, return_inverse=True)[1] * players, results.sizes)
    cells += results.players
    order = np.argsort(cells, kind="stable")
    cells = cells[order]
    starts = np.flatnonzero(np.append(True, cells[1:] != cells[:-1]))
    cells = cells[starts]
    residuals, information = (
        np.add.reduceat(values[order], starts)
        for values in _by_seat(results, chances, fitted, winner_only)
    )
    return BlockSums(np.bincount(cells // players), cells % players, residuals, information)


def _by_seat(results: Results, chances: Floats, fitted: Flags, winner_only: bool) -> Floats:
    """Return a row of residuals and a row of information."""
    sums = np.zeros((2, len(results.players)))
    for size, batches in results.by_size():
        weight = pair_weight(size, winner_only)
        for batch in batches:
            pairs = batch.pairs(winner_only)
            cells = pairs.player * len(chances) + pairs.rival
            counted = pairs.rated & fitted.take(cells)
            chance = chances.take(cells)
            surprise = pairs.ahead + pairs.level / 2 - chance
            for row, values in zip(sums, (surprise, chance * (1 - chance)), strict=True):
                values *= counted
                row[batch.seats] = _on_grid(weight * values).sum(axis=1)
    return sums


def _gram(lengths: Ints, columns: Ints, values: Floats, width: int) -> Floats:
    """Return UᵀU for a sparse U, whose rows have these lengths."""
    gram = np.zeros(width * width)
    starts = np.cumsum(lengths) - lengths
    for length in np.unique(lengths).tolist():
        rows = starts[lengths == length]
        step = max(1, CHUNK // length**2)
        for first in range(0, len(rows), step):
            entries = rows[first : first + step] + np.arange(length)[:, None]
            column, value = columns[entries], values[entries]
            np.add.at(
                gram, (column[:, None] * width + column).ravel(), (value[:, None] * value).ravel()
            )
    return gram.reshape(width, width)


def _on_grid(values: Floats) -> Floats:
    return np.rint(values * _GRID) / _GRID
