"""The only source of chance in a game. Stored matches replay through it, so it never changes."""

import hashlib
import struct
from collections import Counter
from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Any, TypeVar

T = TypeVar("T")

SEED_BYTES = 16

Shuffles = Mapping[tuple[str, int], tuple[Any, ...]]
"""The outcome of each shuffle, by its purpose and index."""


def derive(seed: bytes, purpose: str, index: int = 0, size: int = SEED_BYTES) -> bytes:
    """Return `size` bytes that tell nothing of `seed`, nor of any other purpose or index."""
    return hashlib.shake_256(b"%d:%b:%d:%b" % (len(seed), seed, index, purpose.encode())).digest(
        size
    )


class Chance:
    """Shuffles drawn from a secret seed.

    It has no state: a shuffle depends on its purpose and index alone. So the third deal is the
    same however the first two were played, and copies of a state can share one Chance.
    """

    def __init__(self, seed: bytes) -> None:
        self._seed = seed

    def shuffled(self, items: Iterable[T], purpose: str, index: int = 0) -> list[T]:
        """Return the items in random order. Use each pair of purpose and index once a match."""
        pile = list(items)
        size = len(pile)
        if size < 2:
            return pile
        keys = struct.unpack(f"<{size}Q", derive(self._seed, purpose, index, 8 * size))
        return list(itemgetter(*sorted(range(size), key=list(keys).__getitem__))(pile))


class StackedChance(Chance):
    """A Chance with some shuffles fixed beforehand, which notes the outcome of every shuffle."""

    def __init__(self, seed: bytes = b"", stacked: Shuffles | None = None) -> None:
        super().__init__(seed)
        self._stacked = stacked or {}
        self.shuffles: dict[tuple[str, int], tuple[Any, ...]] = {}

    def shuffled(self, items: Iterable[T], purpose: str, index: int = 0) -> list[T]:
        pile = list(items)
        outcome = self._stacked.get((purpose, index))
        if outcome is None:
            outcome = tuple(super().shuffled(pile, purpose, index))
        elif Counter(outcome) != Counter(pile):
            raise ValueError(f"the stacked shuffle {purpose!r} {index} does not hold {pile}")
        self.shuffles[purpose, index] = outcome
        return list(outcome)
