"""The actions of Partners, and the compact lists of those that are legal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import comb

from arena.games.cards import CARD_BY_CODE, Card, Suit
from arena.games.choices import Choices, subsets

TRUMPS: tuple[Suit | None, ...] = (*Suit, None)
"""What a bid may name as trumps, weakest first. None is no trumps."""


@dataclass(frozen=True, slots=True)
class Bid:
    """Promise that your side will take this many points: `Bid(22, Suit.HEARTS)`."""

    points: int
    trump: Suit | None
    """None means no trumps."""

    def beats(self, other: "Bid") -> bool:
        return _step(self) > _step(other)

    def __str__(self) -> str:
        return f"{self.points} in {self.trump or 'no trumps'}"


@dataclass(frozen=True, slots=True)
class Pass:
    """Leave this deal's auction for good."""


@dataclass(frozen=True, slots=True, init=False)
class Call:
    """Name the cards whose holders will be your partners: `Call(cards("Ah Ks"))`."""

    cards: tuple[Card, ...]
    """Lowest first, in whatever order they were given."""

    def __init__(self, cards: Iterable[Card]) -> None:
        object.__setattr__(self, "cards", tuple(sorted(cards)))


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card to the trick: `Play(Card("Qs"))`."""

    card: Card


Action = Bid | Pass | Call | Play

PASS = Pass()
PLAYS = {card: Play(card) for card in CARD_BY_CODE.values()}


def _step(bid: Bid) -> int:
    """The bid's place among all bids, from 0 for 1 in diamonds."""
    return (bid.points - 1) * len(TRUMPS) + TRUMPS.index(bid.trump)


@cache
def _bid_at(step: int) -> Bid:
    points, trump = divmod(step, len(TRUMPS))
    return Bid(points + 1, TRUMPS[trump])


@dataclass(frozen=True, slots=True)
class BidChoices(Choices[Bid | Pass]):
    """The pass, if it is allowed, then every bid that beats `to_beat`, lowest first."""

    to_beat: Bid | None
    """None until somebody has bid."""
    max_points: int
    may_pass: bool
    """False only when all the others have passed without a bid."""

    @property
    def _first_step(self) -> int:
        return _step(self.to_beat) + 1 if self.to_beat else 0

    def __len__(self) -> int:
        return self.may_pass + self.max_points * len(TRUMPS) - self._first_step

    def _at(self, index: int) -> Bid | Pass:
        if self.may_pass and index == 0:
            return PASS
        return _bid_at(self._first_step + index - self.may_pass)

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Bid):
            return self.may_pass and isinstance(action, Pass)
        return (
            isinstance(action.points, int)
            and action.points <= self.max_points
            and (action.trump is None or isinstance(action.trump, Suit))
            and _step(action) >= self._first_step
        )


@dataclass(frozen=True, slots=True)
class CallChoices(Choices[Call]):
    """Any `size` different cards out of `cards`."""

    cards: tuple[Card, ...]
    """The cards of the deck that the declarer lacks, jokers aside, lowest first."""
    size: int

    _by_position = True

    def __len__(self) -> int:
        return comb(len(self.cards), self.size)

    def _at(self, index: int) -> Call:
        return Call(self.cards[i] for i in subsets(self.cards, self.size, self.size)[index])

    def __contains__(self, action: object) -> bool:
        if not isinstance(action, Call):
            return False
        return len(action.cards) == len(set(action.cards) & set(self.cards)) == self.size


@dataclass(frozen=True, slots=True)
class PlayChoices(Choices[Play]):
    """Any one of `cards`."""

    cards: tuple[Card, ...]
    """Lowest first. Several jokers in a hand are one choice."""

    def __len__(self) -> int:
        return len(self.cards)

    def _at(self, index: int) -> Play:
        return PLAYS[self.cards[index]]


AnyChoices = BidChoices | CallChoices | PlayChoices
