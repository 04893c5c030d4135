"""The cards that one player holds, and what they are worth."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from arena.games.cards import DECK, Card, Rank

Cards = tuple[Card, ...]
"""Always sorted, so that their order tells nothing."""

TREASURE_SIZE = 6
SHIP_SIZE = 3
SHOWN = 3
RAID_SIZE = 3
WINS_TO_RETIRE = 3
SET_SIZE = 4
COURTS = frozenset({Rank.JACK, Rank.QUEEN, Rank.KING})
"""The ranks that make no four of a kind."""


class Hand(NamedTuple):
    """One player's treasure and ship, secrets included."""

    up: Cards = ()
    down: Cards = ()
    ship_up: Cards = ()
    ship_down: Cards = ()
    wins: int = 0
    wrecked: bool = False

    @property
    def treasure(self) -> Cards:
        return tuple(sorted(self.up + self.down)) if self.up else self.down

    @property
    def ship(self) -> Cards:
        return tuple(sorted(self.ship_up + self.ship_down)) if self.ship_down else self.ship_up

    @property
    def has_ship(self) -> bool:
        return bool(self.ship_up or self.ship_down)

    @property
    def has_cards(self) -> bool:
        return bool(self.ship_up or self.ship_down or self.up or self.down)


new_hand = partial(tuple.__new__, Hand)
"""Make a Hand from a tuple of all six fields, quicker than its own constructor does."""


def deck_for(players: int) -> Cards:
    return DECK if players < 6 else in_order(DECK * 2)


def strength(ship: Iterable[Card]) -> int:
    """Add up cards as a battle does: 2 to 10 at face value, then jack 11 up to ace 14."""
    total = 0
    for card in ship:
        total += card.rank
    return total


def winning_rank(cards: Iterable[Card]) -> Rank | None:
    """The rank of a four of a kind among the cards, if there is one that counts."""
    ranks = sorted([card.rank for card in cards])
    for first in range(len(ranks) - SET_SIZE + 1):
        if (rank := ranks[first]) is ranks[first + SET_SIZE - 1] and rank not in COURTS:
            return rank
    return None


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards))


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """Take away one copy of each card in `taken` that is there."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)
