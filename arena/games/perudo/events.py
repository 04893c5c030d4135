"""What happens in a match of Perudo. Everyone sees every event but HandDealt."""

from dataclasses import dataclass

from arena.games.cards import Card
from arena.games.perudo.moves import Bid


@dataclass(frozen=True, slots=True)
class RoundStarted:
    """The deck was shuffled for a new round."""

    round: int
    """Counted from 1."""
    opener: int
    cards_dealt: int


@dataclass(frozen=True, slots=True)
class HandDealt:
    """A living seat got its cards. No other seat is told."""

    seat: int
    hand: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class BidMade:
    """A seat opened or raised."""

    seat: int
    bid: Bid


@dataclass(frozen=True, slots=True)
class Passed:
    """A seat declined to challenge out of turn."""

    seat: int


@dataclass(frozen=True, slots=True)
class Challenged:
    """A seat disputed the latest bid. HandsShown follows."""

    seat: int
    bidder: int
    out_of_turn: bool


@dataclass(frozen=True, slots=True)
class HandsShown:
    """All hands were shown to settle a challenge."""

    bid: Bid
    count: int
    """How many cards of the bid's suit there were."""
    hands: tuple[tuple[Card, ...], ...]
    """By seat; empty for a seat that was already out."""


@dataclass(frozen=True, slots=True)
class LifeLost:
    """A seat lost a challenge."""

    seat: int
    lives: int
    """How many it has left. With none, it is out."""


@dataclass(frozen=True, slots=True)
class LifeGained:
    """A seat's exact bid was challenged and proved right."""

    seat: int
    lives: int
    """How many it has now."""


@dataclass(frozen=True, slots=True)
class MatchEnded:
    """One seat was left, or the rounds ran out."""

    winners: tuple[int, ...]
    """The seats with the most lives."""
    out_of_rounds: bool


Event = (
    RoundStarted
    | HandDealt
    | BidMade
    | Passed
    | Challenged
    | HandsShown
    | LifeLost
    | LifeGained
    | MatchEnded
)
