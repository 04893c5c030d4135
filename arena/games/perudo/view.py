"""What one seat sees of a Perudo table."""

from dataclasses import dataclass

from arena.games.cards import Card, Suit
from arena.games.perudo.moves import Bid, cheapest_bid


@dataclass(frozen=True, slots=True)
class PerudoView:
    """The present round. Once the match is over, the last round with the final lives."""

    seat: int
    round: int
    """Counted from 1."""
    hand: tuple[Card, ...]
    """This seat's cards, lowest first."""
    lives: tuple[int, ...]
    """By seat. During a round, each seat holds as many cards as it has lives."""
    eliminated: tuple[int, ...]
    """The seats that are out, in the order that they went."""
    bids: tuple[Bid, ...]
    """This round's bids, oldest and so lowest first."""
    bidders: tuple[int, ...]
    """Who made each of `bids`."""
    on_turn: int | None
    """Who has the next `turn`; None once the match is over."""
    to_move: int | None
    """Who must decide now: `on_turn`, or a seat asked to `interject`; None once it is over."""

    @property
    def bid(self) -> Bid | None:
        """The latest bid, or None before the round is opened."""
        return self.bids[-1] if self.bids else None

    @property
    def unseen(self) -> int:
        """How many cards the other seats hold between them."""
        return sum(self.lives) - self.lives[self.seat]

    def held(self, suit: Suit) -> int:
        """How many cards of the suit this seat holds."""
        held = 0
        for card in self.hand:
            if card.suit == suit:
                held += 1
        return held

    def cheapest_bid(self, suit: Suit) -> Bid | None:
        """The lowest bid in the suit that beats the latest, or None if there is no room."""
        return cheapest_bid(suit, self.bid, sum(self.lives))
