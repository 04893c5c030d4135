"""What one seat sees of the table."""

from dataclasses import dataclass

from arena.games.cards import Card
from arena.games.ship_treasure.hands import Cards, in_order
from arena.games.ship_treasure.moves import Move


@dataclass(frozen=True, slots=True)
class Player:
    """A player's cards as they lie on the table."""

    face_up: Cards
    """The treasure cards that are face up."""
    face_down: int
    """How many treasure cards are face down."""
    ship: Cards
    """The ship's face-up cards: two, all three after a battle, or none before `hide`."""
    ship_hidden: int
    """How many of the ship's cards are face down."""
    wins: int
    """How many battles this ship has won. The third retires it."""
    wrecked: bool
    """Whether the player will miss their next turn."""

    @property
    def has_ship(self) -> bool:
        return bool(self.ship or self.ship_hidden)

    @property
    def treasure_size(self) -> int:
        return len(self.face_up) + self.face_down


@dataclass(frozen=True, slots=True)
class ShipTreasureView:
    """The table as one seat sees it now. Every set of cards is sorted, lowest first."""

    seat: int
    treasure: Cards
    """This seat's whole treasure, face up or down."""
    ship: Cards
    """This seat's whole ship; empty if it has none."""
    prize: Cards
    """Cards just won by the seat to move, and not yet kept, as far as this seat has seen them."""
    prize_hidden: int
    """How many more cards of the prize this seat has not seen."""
    players: tuple[Player, ...]
    """Everyone, by seat, this seat included."""
    round: int
    """Counted from 1; 0 is the set-up."""
    attacker: int
    """Whose turn it is."""
    target: int | None
    """Who has been attacked in this turn, if anyone yet."""
    to_move: int | None
    """Who must decide now; None once the match is over."""
    move: Move | None
    """What they must decide."""
    draw_pile: int
    """How many cards are left to draw."""
    discard_pile: int
    """How many cards are in the discard pile."""
    top_discard: Card | None

    @property
    def pool(self) -> Cards:
        """Treasure and prize together: what `keep` and `refit` pick from."""
        return in_order(self.treasure + self.prize)

    @property
    def targets(self) -> tuple[int, ...]:
        """The seats that this one could attack: the opponents who have cards."""
        return tuple(
            [
                seat
                for seat, player in enumerate(self.players)
                if seat != self.seat
                and (player.ship or player.ship_hidden or player.face_up or player.face_down)
            ]
        )
