"""What one seat sees of a match of Partners."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from arena.games.cards import Card, Suit
from arena.games.frozen import quick_constructor
from arena.games.partners.events import BidMade
from arena.games.partners.moves import TRUMPS, Bid
from arena.games.partners.tricks import best_place, playable, suit_led

_shared_bid = lru_cache(maxsize=512, typed=True)(Bid)


class Phase(IntEnum):
    """The kind of move that comes next."""

    BID = 1
    CALL = 2
    PLAY = 3
    OVER = 4

    def __repr__(self) -> str:
        return f"Phase.{self.name}"


@dataclass(frozen=True, slots=True)
class PartnersView:
    """The table from one seat. The properties only work things out from the fields."""

    seat: int
    deal: int
    """Counted from 1."""
    phase: Phase
    to_move: int | None
    """None once the match is over."""
    hand: tuple[Card, ...]
    """Lowest first."""
    max_points: int
    """All the points in a deal, which is the highest number that may be bid."""
    bids: tuple[BidMade, ...]
    """The latest bid of each seat that has made one, lowest first. Empty after the auction."""
    passed: tuple[int, ...]
    """The seats that have passed, in that order. Empty after the auction."""
    declarer: int | None
    """None during the auction, as is `contract`."""
    contract: Bid | None
    called: tuple[Card, ...]
    awaited: tuple[Card, ...]
    """The called cards that have yet to be played."""
    partners: tuple[int, ...]
    """The seats that have played a called card, and this seat if it holds one; lowest first."""
    doubled: bool
    """True once this seat knows that the points of the declarer's side count double."""
    leader: int
    """The seat that leads to the trick; during the auction, the seat that opened it."""
    trick: tuple[Card, ...]
    """The cards on the table, clockwise from `leader`."""
    last_leader: int | None
    last_trick: tuple[Card, ...]
    """The latest whole trick, clockwise from `last_leader`. A deal's last stays for one auction."""
    points: tuple[int, ...]
    """By seat, the points in the tricks that it has taken in this deal, not doubled."""
    tricks: tuple[int, ...]
    """By seat, how many tricks it has taken in this deal."""
    scores: tuple[int, ...]
    """By seat, the deals won."""

    @property
    def high_bid(self) -> Bid | None:
        """The bid to beat, or after the auction the contract."""
        return self.bids[-1].bid if self.bids else self.contract

    def cheapest_bid(self, trump: Suit | None) -> Bid | None:
        """The lowest bid with these trumps that beats the high bid, if there is one."""
        high = self.high_bid
        if high is None:
            return _shared_bid(1, trump)
        if TRUMPS.index(trump) > TRUMPS.index(high.trump):
            return _shared_bid(high.points, trump)
        return _shared_bid(high.points + 1, trump) if high.points < self.max_points else None

    @property
    def trump(self) -> Suit | None:
        """None with no trumps, and during the auction."""
        return self.contract.trump if self.contract else None

    @property
    def suit_led(self) -> Suit | None:
        """The suit to follow; None until a card other than a joker is in the trick."""
        return suit_led(self.trick)

    @property
    def playable(self) -> tuple[Card, ...]:
        """The different cards of the hand that may be played to the trick, lowest first."""
        return playable(self.hand, suit_led(self.trick))

    @property
    def winning_seat(self) -> int | None:
        """The seat whose card is the best in the trick so far."""
        place = best_place(self.trick, self.trump)
        return None if place is None else (self.leader + place) % len(self.scores)

    def would_win(self, card: Card) -> bool:
        """Whether the card, played next, would be the best in the trick so far."""
        return best_place((*self.trick, card), self.trump) == len(self.trick)

    @property
    def yet_to_play(self) -> tuple[int, ...]:
        """The seats that play to the trick after the next card, in that order."""
        seats = tuple(range(len(self.scores)))
        return (seats[self.leader :] + seats[: self.leader])[len(self.trick) + 1 :]

    @property
    def declaring(self) -> bool:
        """Whether this seat is the declarer or one of its partners."""
        return self.seat == self.declarer or self.seat in self.partners

    @property
    def allies(self) -> tuple[int, ...]:
        """The other seats that are known to be on this seat's side."""
        return self._known(self.declaring)

    @property
    def opponents(self) -> tuple[int, ...]:
        """The seats that are known to be on the other side."""
        return self._known(not self.declaring)

    def _known(self, declaring: bool) -> tuple[int, ...]:
        """The other seats that are known to be on the declarer's side, or known not to be."""
        if not self.called:
            return ()
        if not declaring:
            for card in self.awaited:
                if card not in self.hand:
                    return ()
        side, seats = (self.declarer, *self.partners), range(len(self.scores))
        return tuple([seat for seat in seats if (seat in side) == declaring and seat != self.seat])


build_view = quick_constructor(PartnersView)
