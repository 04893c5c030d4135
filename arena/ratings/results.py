"""Match results as arrays, and the pairs of seats that they break into."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

CHUNK = 1 << 20
"""About how many pairs are in memory at once."""


@dataclass(frozen=True, eq=False)
class Results:
    """Matches of any sizes, in any order. Blocks and players are any whole numbers."""

    blocks: Ints
    """For each match, the block that it shares its luck with."""
    sizes: Ints
    """For each match, its number of seats."""
    players: Ints
    """For each seat of each match, match after match."""
    places: Ints
    """Likewise. Only their order within a match matters, and the lowest is best."""

    @classmethod
    def from_arrays(cls, blocks: ArrayLike, players: ArrayLike, places: ArrayLike) -> Self:
        """Take matches of one size: `players` and `places` have a row for each match."""
        blocks, players, places = (np.asarray(a, np.int64) for a in (blocks, players, places))
        sizes = np.full(len(blocks), players.shape[-1])
        return cls(blocks, sizes, players.ravel(), places.ravel())

    @classmethod
    def from_matches(cls, matches: Iterable[tuple[int, Sequence[int], Sequence[int]]]) -> Self:
        """Take (block, the player in each seat, the place of each seat) for each match."""
        blocks, sizes, players, places = (array("q") for _ in range(4))
        for block, seated, placed in matches:
            blocks.append(block)
            sizes.append(len(seated))
            players.extend(seated)
            places.extend(placed)
        return cls(*(np.asarray(a, np.int64) for a in (blocks, sizes, players, places)))

    def __len__(self) -> int:
        return len(self.blocks)

    def by_size(self) -> Iterator[tuple[int, Iterator["Batch"]]]:
        """Yield each table size, smallest first, with its matches in batches."""
        starts = np.cumsum(self.sizes) - self.sizes
        for size in np.flatnonzero(np.bincount(self.sizes)).tolist():
            yield size, self._batches(starts[self.sizes == size], size)

    def _batches(self, starts: Ints, size: int) -> Iterator["Batch"]:
        step = max(1, CHUNK // size**2)
        for first in range(0, len(starts), step):
            seats = starts[first : first + step] + np.arange(size)[:, None]
            yield Batch(seats, self.players[seats], self.places[seats])


class Batch(NamedTuple):
    """Matches of one size. Each array has a row for each seat and a column for each match."""

    seats: Ints
    """Indices into `Results.players`."""
    players: Ints
    places: Ints

    def pairs(self, winner_only: bool) -> "Pairs":
        """Set each seat against each other. Every pair comes twice, once from either side."""
        player, rival = self.players[:, None], self.players[None]
        place, rival_place = self.places[:, None], self.places[None]
        level = place == rival_place
        rated = player != rival
        if winner_only:
            rated &= ~level | (place == self.places.min(axis=0))
        return Pairs(player, rival, (place < rival_place) & rated, level & rated, rated)


class Pairs(NamedTuple):
    """Arrays that broadcast to (seat, rival's seat, match)."""

    player: Ints
    rival: Ints
    ahead: Flags
    level: Flags
    rated: Flags


def pair_weight(size: int, winner_only: bool) -> float:
    """What one pair of seats counts for, given that the pairs of a match are not independent."""
    return 2 / size if winner_only else 3 / (size + 1)
