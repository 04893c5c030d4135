"""Legal actions stated compactly, and spelled out only when someone looks."""

import itertools
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, TypeVar, overload

from arena.games.cards import Card

A = TypeVar("A")


class Choices(Sequence[A]):
    """A frozen dataclass such as "zero to six of these cards" that is also a list of actions."""

    __slots__ = ()

    _by_position: ClassVar[bool] = False
    """Whether it picks from its sorted `cards` by their places alone, whichever cards they are."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def _at(self, index: int) -> A:
        """Build the action at an index from 0 to len - 1."""

    @overload
    def __getitem__(self, index: int) -> A: ...
    @overload
    def __getitem__(self, index: slice) -> list[A]: ...
    def __getitem__(self, index: int | slice) -> A | list[A]:
        if type(index) is int and 0 <= index < self.__len__():
            return self._at(index)
        try:
            place = range(len(self))[index]
        except IndexError:
            raise IndexError(f"there are {len(self)} legal actions, so no index {index}") from None
        return [self._at(i) for i in place] if isinstance(place, range) else self._at(place)

    def __iter__(self) -> Iterator[A]:
        return map(self._at, range(len(self)))


def subsets(pool: Sequence[Card], fewest: int, most: int) -> tuple[tuple[int, ...], ...]:
    """Every different way to pick from the sorted `pool`, as indexes into it, smallest first."""
    if len(set(pool)) == len(pool):
        return _subsets(len(pool), (), fewest, most)
    repeats = tuple(i for i in range(1, len(pool)) if pool[i] == pool[i - 1])
    return _subsets(len(pool), repeats, fewest, most)


@lru_cache(maxsize=1024)
def _subsets(
    size: int, repeats: tuple[int, ...], fewest: int, most: int
) -> tuple[tuple[int, ...], ...]:
    # Of identical cards, a later one is taken only together with the one before it.
    return tuple(
        picks
        for count in range(fewest, min(most, size) + 1)
        for picks in itertools.combinations(range(size), count)
        if all(i - 1 in picks for i in repeats if i in picks)
    )
