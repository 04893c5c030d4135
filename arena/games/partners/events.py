"""What happens in a match of Partners. Every seat sees an event unless its class says otherwise."""

from dataclasses import dataclass

from arena.games.cards import Card
from arena.games.partners.moves import Bid


@dataclass(frozen=True, slots=True)
class DealStarted:
    """The cards were shuffled for a new deal."""

    deal: int
    """Counted from 1."""
    opener: int
    """The seat that speaks first in the auction."""


@dataclass(frozen=True, slots=True)
class HandDealt:
    """A seat got its cards. Only that seat sees this."""

    seat: int
    hand: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class BidMade:
    """A seat bid."""

    seat: int
    bid: Bid


@dataclass(frozen=True, slots=True)
class Passed:
    """A seat left the auction."""

    seat: int


@dataclass(frozen=True, slots=True)
class AuctionWon:
    """The last seat in the auction became the declarer."""

    seat: int
    contract: Bid


@dataclass(frozen=True, slots=True)
class CardsCalled:
    """The declarer named the cards whose holders are its partners."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class PartnerChosen:
    """A seat found a called card in its hand. Only that seat sees this."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class CardPlayed:
    """A seat played a card to the trick."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class PartnerRevealed:
    """The card just played was a called one."""

    seat: int
    card: Card
    doubled: bool
    """True if the seat has now played both called cards, and that doubles its side's points."""


@dataclass(frozen=True, slots=True)
class TrickWon:
    """A seat took the trick."""

    seat: int
    points: int
    """What the trick is worth, before any doubling."""


@dataclass(frozen=True, slots=True)
class DealEnded:
    """The last trick was taken and the deal was scored."""

    declarer: int
    partners: tuple[int, ...]
    contract: Bid
    points: int
    """What the declarer's side took, after any doubling."""
    doubled: bool
    made: bool
    """Whether `points` reached the contract."""
    scores: tuple[int, ...]
    """By seat, the deals won so far, this one included."""


Event = (
    DealStarted
    | HandDealt
    | BidMade
    | Passed
    | AuctionWon
    | CardsCalled
    | PartnerChosen
    | CardPlayed
    | PartnerRevealed
    | TrickWon
    | DealEnded
)
