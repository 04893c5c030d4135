"""Perudo's actions, and the compact lists of the legal ones."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from arena.games.cards import Suit
from arena.games.choices import Choices

SUIT_SIZE = 13


@dataclass(frozen=True, slots=True)
class Bid:
    """Claim that at least `number` cards of `suit` were dealt: `Bid(3, Suit.HEARTS)`."""

    number: int
    suit: Suit
    exact: bool = False
    """Claim that there are just this many, for a chance to gain a life."""

    def __post_init__(self) -> None:
        if type(self.suit) is not Suit:
            raise TypeError(f"a bid's suit is a Suit, such as Suit.HEARTS, not {self.suit!r}")
        if type(self.number) is not int or type(self.exact) is not bool:
            if not hasattr(self.number, "__index__"):
                raise TypeError(f"a bid's number is a whole number, not {self.number!r}")
            object.__setattr__(self, "number", operator.index(self.number))
            object.__setattr__(self, "exact", bool(self.exact))

    def __repr__(self) -> str:
        return f"Bid({self.number}, {self.suit!r}{', exact=True' if self.exact else ''})"

    def __str__(self) -> str:
        return ("exactly " if self.exact else "") + suit_count(self.number, self.suit)

    def beats(self, other: "Bid | None") -> bool:
        """Whether this bid may follow the other. Being exact makes a bid no higher."""
        return other is None or (self.number, self.suit) > (other.number, other.suit)

    def is_met_by(self, count: int) -> bool:
        """Whether the bid is true when this many cards of its suit were dealt."""
        return count == self.number if self.exact else count >= self.number


@dataclass(frozen=True, slots=True)
class Challenge:
    """Dispute the latest bid. All hands are shown, and the round ends."""


@dataclass(frozen=True, slots=True)
class Pass:
    """Decline to challenge out of turn."""


Action = Bid | Challenge | Pass


@dataclass(frozen=True, slots=True)
class TurnChoices(Choices[Action]):
    """A `turn`: the higher bids from the lowest up, each plain and then exact; then Challenge."""

    to_beat: Bid | None
    """The latest bid. The opener has none, and so cannot challenge."""
    max_number: int
    exact: bool
    """Whether exact bids are allowed."""

    def __len__(self) -> int:
        return len(self._actions())

    def __iter__(self) -> Iterator[Action]:
        return iter(self._actions())

    def _at(self, index: int) -> Action:
        return self._actions()[index]

    def _actions(self) -> tuple[Action, ...]:
        bid = self.to_beat
        spent = 0 if bid is None else (bid.number - 1) * len(_SUITS) + bid.suit
        return _turn_actions(spent, self.max_number, self.exact)


@dataclass(frozen=True, slots=True)
class InterjectChoices(Choices[Action]):
    """An `interject`: Pass, then Challenge."""

    def __len__(self) -> int:
        return 2

    def _at(self, index: int) -> Action:
        return CHALLENGE if index else PASS


CHALLENGE = Challenge()
PASS = Pass()
INTERJECT = InterjectChoices()
LOWEST_BID = Bid(1, Suit.DIAMONDS)

_SUITS = tuple(Suit)
_shared_bid = lru_cache(typed=True)(Bid)
_PLAIN_AND_EXACT = tuple(
    (Bid(number, suit), Bid(number, suit, exact=True))
    for number in range(1, SUIT_SIZE + 1)
    for suit in _SUITS
)


@cache
def _turn_actions(spent: int, max_number: int, exact: bool) -> tuple[Action, ...]:
    """The actions of a turn once the `spent` lowest plain bids can no longer be made."""
    pairs = _PLAIN_AND_EXACT[spent : max_number * len(_SUITS)]
    bids = tuple(bid for pair in pairs for bid in pair if exact or not bid.exact)
    return (*bids, CHALLENGE) if spent else bids


def max_number(cards_dealt: int) -> int:
    """The highest number that may be bid."""
    return cards_dealt if cards_dealt < SUIT_SIZE else SUIT_SIZE


def cheapest_bid(suit: Suit, to_beat: Bid | None, cards_dealt: int) -> Bid | None:
    """The lowest legal bid in a suit, if there is one."""
    number = 1 if to_beat is None else to_beat.number + (suit <= to_beat.suit)
    return _shared_bid(number, suit) if number <= max_number(cards_dealt) else None


def suit_count(number: int, suit: Suit) -> str:
    """Return "1 heart" or "3 hearts"."""
    return f"{number} {str(suit)[:-1] if number == 1 else suit}"
