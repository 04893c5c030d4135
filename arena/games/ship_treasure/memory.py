"""Reading one seat's events as cards going out of its sight and coming back into it."""

from collections.abc import Iterable

from arena.games.cards import Card
from arena.games.ship_treasure import events
from arena.games.ship_treasure.hands import SHIP_SIZE, TREASURE_SIZE, Cards, deck_for, without
from arena.games.ship_treasure.routes import Heaps, Whereabouts

DRAW_PILE = "draw pile"
BURIED = "discards under the top one"
TREASURE = "face-down treasure"  # This and the next are paired with a seat.
SHIP = "face-down ship cards"
_DRAWN = "cards being drawn"
_PRIZE = "face-down prize"


def recall(seat: int, players: int, seen: Iterable[events.Event]) -> Whereabouts:
    """Work out where the cards that the seat cannot see now may be."""
    memory = _Memory(seat, players)
    for event in seen:
        memory.note(event)
    return memory.heaps.whereabouts()


class _Memory:
    """The cards in sight that may yet go out of it, and the heaps of those out of sight."""

    def __init__(self, seat: int, players: int) -> None:
        self.heaps = Heaps()
        self.heaps.put(DRAW_PILE, deck_for(players))
        self._seat = seat
        self._face_up: list[Cards] = [()] * players
        self._ships: list[Cards] = [()] * players
        self._prize: Cards = ()
        self._top: Cards = ()

    def note(self, event: events.Event) -> None:
        match event:
            case events.TreasureDrawn(seat, cards):
                self._draw((TREASURE, seat), TREASURE_SIZE, cards)
            case events.ShipDrawn(seat, cards):
                self._draw((SHIP, seat), SHIP_SIZE, cards)
            case events.TreasureShown(seat, cards):
                self._show(seat, cards)
            case events.ShipLaunched(seat, face_up):
                self._show_ship(seat, face_up)
            case events.SetUpRevealed(seat, treasure, ship):
                self._show(seat, treasure)
                self._show_ship(seat, ship)
            case events.Defended(seat, ship):
                self._lose_treasure(seat, ship)
                self._ships[seat] = ship
            case events.BattleFought(winner, loser, winning_ship, losing_ship):
                self._show_ship(winner, winning_ship)
                self._show_ship(loser, losing_ship)
                self._prize, self._ships[loser] = losing_ship, ()
            case events.Raided():
                self._raid(event)
            case events.Kept():
                self._keep(event)
            case events.ShipRetired(seat, top):
                self._discard(without(self._ships[seat], [top]), top)
                self._ships[seat] = ()
            case events.Refitted(seat) if seat != self._seat:
                self._pick_up(seat)
                self.heaps.move((TREASURE, seat), (SHIP, seat), SHIP_SIZE)
            case events.PileRenewed():
                self.heaps.put(BURIED, self._top)
                self._top = ()
                self.heaps.move(DRAW_PILE, _DRAWN)
                self.heaps.move(BURIED, DRAW_PILE)

    def _draw(self, heap: tuple[str, int], count: int, seen: Cards) -> None:
        source = DRAW_PILE
        if before_renewal := self.heaps.sizes[_DRAWN]:
            self.heaps.move(DRAW_PILE, _DRAWN, count - before_renewal)
            source = _DRAWN
        if seen:
            self.heaps.take(source, seen)
        else:
            self.heaps.move(source, heap, count)

    def _show(self, seat: int, cards: Cards) -> None:
        if seat != self._seat:
            self.heaps.take((TREASURE, seat), cards)
            self._face_up[seat] = cards

    def _show_ship(self, seat: int, cards: Cards) -> None:
        if seat != self._seat:
            self.heaps.take((SHIP, seat), without(cards, self._ships[seat]))
        self._ships[seat] = cards

    def _lose_treasure(self, seat: int, cards: Cards) -> None:
        if seat != self._seat:
            self.heaps.take((TREASURE, seat), without(cards, self._face_up[seat]))
            self._face_up[seat] = without(self._face_up[seat], cards)

    def _raid(self, raid: events.Raided) -> None:
        self._prize = raid.face_up + raid.face_down
        self._face_up[raid.target] = without(self._face_up[raid.target], raid.face_up)
        if self._seat == raid.attacker:
            self.heaps.take((TREASURE, raid.target), raid.face_down)
        elif self._seat != raid.target:
            self.heaps.move((TREASURE, raid.target), _PRIZE, raid.face_down_count)

    def _keep(self, keep: events.Kept) -> None:
        treasure, top = (TREASURE, keep.seat), keep.top_discard
        if keep.seat != self._seat:
            self._pick_up(keep.seat)
            if top:
                self.heaps.take(treasure, [top])
                self.heaps.move(treasure, BURIED, keep.discarded_count - 1)
        if top:
            self._discard(without(keep.discarded, [top]), top)

    def _pick_up(self, seat: int) -> None:
        self.heaps.put((TREASURE, seat), self._face_up[seat] + self._prize)
        self.heaps.move(_PRIZE, (TREASURE, seat))
        self._face_up[seat] = ()

    def _discard(self, known: Cards, top: Card) -> None:
        self.heaps.put(BURIED, self._top + known)
        self._top = (top,)
