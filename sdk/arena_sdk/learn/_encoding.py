"""What each game supplies to be encoded: a numbering of its actions, and a seat's features."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from arena.games.cards import DECK, JOKER
from arena.games.contract import AnyGame

V = TypeVar("V")  # a view
A = TypeVar("A")  # an action
E = TypeVar("E")  # an event
T = TypeVar("T")

Floats = NDArray[np.float32]
Mask = NDArray[np.int8]
Layout = Mapping[str, tuple[int, ...]]
Parts = Mapping[str, Floats]

CARD_INDEX = {card: index for index, card in enumerate((*DECK, JOKER))}


class Encoding(ABC, Generic[V, A, E]):
    """A game as numbers. Each seat of each match gets an instance, which may remember events."""

    version: ClassVar[int] = 1
    """Saved policies rely on it: raise it if any number changes its meaning."""
    action_count: int
    """Each action that can be legal at a table of this size has one index below it."""
    layout: Layout
    """The shape of each part, in order. It depends on the table size, but not on the options."""

    @abstractmethod
    def __init__(self, game: AnyGame) -> None:
        """Set `action_count` and `layout`."""

    @abstractmethod
    def index(self, view: V, action: A) -> int:
        """Raise KeyError or ValueError for an action that has none."""

    @abstractmethod
    def action(self, view: V, index: int) -> A:
        """Raise IndexError for an index that stands for nothing in this view."""

    def legal(self, view: V, choices: Any) -> Sequence[int]:
        """The index of each of the choices. Override it to spare building every action."""
        return [self.index(view, action) for action in choices]

    def note(self, event: E) -> None:
        """Hear of an event. Only `fill` may depend on what has been heard."""

    @abstractmethod
    def fill(self, parts: Parts, view: V) -> None:
        """Write numbers from 0 to 1 into parts that are all zero."""


def cells(part: Floats) -> Any:
    """A part's own memory, for writing many numbers one by one: numpy is slower at that."""
    return part.data


def starting_at(seat: int, by_seat: Sequence[T]) -> list[T]:
    """Reorder clockwise from a seat, so that one policy can play in any."""
    return [*by_seat[seat:], *by_seat[:seat]]


def mark_seats(part: Floats, viewer: int, *seats: int | None) -> None:
    """Set these seats to 1, counting clockwise from the viewer."""
    for seat in seats:
        if seat is not None:
            part[(seat - viewer) % len(part)] = 1.0
