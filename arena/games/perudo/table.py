"""The settings of a Perudo table, and how a deck is dealt round it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.games.cards import Card

DEAL = "deal"
"""The purpose of each round's shuffle, whose index is the round's number."""

Hands = tuple[tuple[Card, ...], ...]


class Rules(NamedTuple):
    """The options that bear on play once the lives are handed out."""

    interject: bool
    exact: bool
    max_rounds: int


def deal(deck: Sequence[Card], sizes: Iterable[int]) -> Hands:
    """Give each seat in order its cards from the top of the deck, and sort each hand."""
    hands, top = [], 0
    for size in sizes:
        hands.append(tuple(sorted(deck[top : top + size])) if size else ())
        top += size
    return tuple(hands)
