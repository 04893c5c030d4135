"""Where the cards lie, and how much of that each seat sees."""

from collections.abc import Iterable
from typing import Self

from arena.games.cards import Card
from arena.games.chance import Chance
from arena.games.frozen import quick_constructor
from arena.games.ship_treasure.hands import Cards, Hand, in_order
from arena.games.ship_treasure.view import Player

_new_player = quick_constructor(Player)


class Table:
    """The hands, the two piles and the prize. The last card of a pile is its top."""

    __slots__ = (
        *("_chance", "_players", "_shuffles", "discard_pile", "draw_pile"),
        *("hands", "prize_down", "prize_up"),
    )

    def __init__(
        self,
        chance: Chance,
        hands: Iterable[Hand],
        draw_pile: Iterable[Card] = (),
        discard_pile: Iterable[Card] = (),
    ) -> None:
        self.hands = list(hands)
        """Change these only through `lay`."""
        self.draw_pile = list(draw_pile)
        self.discard_pile = list(discard_pile)
        self.prize_up: Cards = ()
        self.prize_down: Cards = ()
        self._chance = chance
        self._shuffles = 0
        self._players: list[Player | None] = [None] * len(self.hands)

    def copy(self) -> Self:
        table = type(self)(self._chance, self.hands, self.draw_pile, self.discard_pile)
        table.prize_up, table.prize_down = self.prize_up, self.prize_down
        table._shuffles = self._shuffles
        return table

    def all_cards(self) -> list[Card]:
        held = [card for hand in self.hands for card in hand.treasure + hand.ship]
        return [*held, *self.prize_up, *self.prize_down, *self.draw_pile, *self.discard_pile]

    def lay(self, seat: int, hand: Hand) -> None:
        self.hands[seat] = hand
        self._players[seat] = None

    def shuffled(self, cards: Iterable[Card], purpose: str) -> list[Card]:
        """Shuffle cards. A match's shuffles are numbered from 0, whatever their purpose."""
        self._shuffles += 1
        return self._chance.shuffled(cards, purpose, self._shuffles - 1)

    def draw(self, count: int) -> Cards:
        """Take cards from the draw pile, renewing it from the discards if it runs out."""
        drawn = self.draw_pile[-count:]
        del self.draw_pile[-count:]
        if len(drawn) < count:
            self.draw_pile, self.discard_pile = self.shuffled(self.discard_pile, "renewal"), []
            drawn += [self.draw_pile.pop() for _ in range(count - len(drawn))]
        return in_order(drawn)

    def discard(self, cards: Cards) -> Card:
        """Shuffle cards onto the discard pile and return its new top."""
        self.discard_pile += self.shuffled(cards, "discard")
        return self.discard_pile[-1]

    def pool(self, seat: int) -> Cards:
        """The seat's treasure and the prize together."""
        hand = self.hands[seat]
        return in_order(hand.up + hand.down + self.prize_up + self.prize_down)

    def players(self) -> tuple[Player, ...]:
        """What lies open of each hand. Most of it is the same from one move to the next."""
        return tuple([player or self._player(seat) for seat, player in enumerate(self._players)])

    def players_in_set_up(self, viewer: int) -> tuple[Player, ...]:
        """The same while everyone's choices are secret: others' cards all seem face down."""
        return tuple(
            self._player(seat)
            if seat == viewer
            else Player((), len(hand.treasure), (), len(hand.ship), 0, False)
            for seat, hand in enumerate(self.hands)
        )

    def _player(self, seat: int) -> Player:
        up, down, ship_up, ship_down, wins, wrecked = self.hands[seat]
        player = _new_player(up, len(down), ship_up, len(ship_down), wins, wrecked)
        self._players[seat] = player
        return player
