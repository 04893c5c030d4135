"""Ship & Treasure as numbers.

Six cards can be kept in millions of ways, but never in more than 466 at once. So an index names
slots, the places in the sorted cards that the move picks from, and the observation shows them.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from arena.games.cards import DECK, Card
from arena.games.choices import subsets
from arena.games.contract import AnyGame
from arena.games.ship_treasure import events, moves
from arena.games.ship_treasure.hands import (
    SHIP_SIZE,
    SHOWN,
    TREASURE_SIZE,
    WINS_TO_RETIRE,
    Cards,
    deck_for,
)
from arena.games.ship_treasure.moves import Action, AnyChoices, Move
from arena.games.ship_treasure.view import ShipTreasureView
from arena_sdk.learn._encoding import CARD_INDEX, Encoding, Floats, Parts, mark_seats, starting_at

_POOL_SIZE = TREASURE_SIZE + SHIP_SIZE
_RANKS = 13
_DISCARDS = -1

_PICKING = {
    # How many slots there can be, and how many of them can be picked.
    Move.SHOW: (TREASURE_SIZE, range(SHOWN + 1)),
    Move.HIDE: (SHIP_SIZE, [1]),
    Move.DEFEND: (TREASURE_SIZE, [0, SHIP_SIZE]),
    Move.RAID: (SHOWN, range(SHOWN + 1)),
    Move.KEEP: (_POOL_SIZE, range(TREASURE_SIZE + 1)),
    Move.REFIT: (_POOL_SIZE, [SHIP_SIZE]),
}
_PICKS = [
    (move, picked)
    for move, (slots, sizes) in _PICKING.items()
    for size in sizes
    for picked in combinations(range(slots), size)
]
_INDEX = {pick: index for index, pick in enumerate(_PICKS)}
_SEVERAL_CARDS: dict[Move, type[moves.Show | moves.Defend | moves.Raid | moves.Keep | moves.Refit]]
_SEVERAL_CARDS = {
    Move.SHOW: moves.Show,
    Move.DEFEND: moves.Defend,
    Move.RAID: moves.Raid,
    Move.KEEP: moves.Keep,
    Move.REFIT: moves.Refit,
}
_MOVES: dict[type, Move] = {kind: move for move, kind in _SEVERAL_CARDS.items()}


def _slots(view: ShipTreasureView, move: Move | None) -> Cards:
    """The cards that the seat picks from in this kind of move."""
    match move:
        case Move.SHOW | Move.DEFEND:
            return view.treasure
        case Move.KEEP | Move.REFIT:
            return view.pool
        case Move.HIDE:
            return view.ship
        case Move.RAID if view.target is not None:
            return view.players[view.target].face_up
    return ()


class ShipTreasureEncoding(Encoding[ShipTreasureView, Action, events.Event]):
    """The picks, then the attacks. Of identical cards, the earlier slot is the one picked."""

    def __init__(self, game: AnyGame) -> None:
        self._players = game.players
        self.action_count = len(_PICKS) + game.players - 1
        seats, cards = game.players, len(DECK)
        self.layout = {
            "slots": (_POOL_SIZE, _RANKS),
            "move": (len(Move),),
            **dict.fromkeys(("treasure", "ship", "prize", "top_discard", "discarded"), (cards,)),
            **dict.fromkeys(("face_up", "ships", "last_seen"), (seats, cards)),
            **dict.fromkeys(("face_down", "ship_hidden", "wins", "wrecked"), (seats,)),
            **dict.fromkeys(("to_move", "attacker", "target"), (seats,)),
            **dict.fromkeys(("prize_hidden", "draw_pile", "discard_pile", "round"), (1,)),
        }
        self._deck_size = len(deck_for(seats))
        self._max_rounds = int(game.options["max_rounds"])
        self._last_seen: dict[Card, int] = {}
        """With a seat, or among the _DISCARDS."""
        self._winning_ship: Cards = ()

    def index(self, view: ShipTreasureView, action: Action) -> int:
        if isinstance(action, moves.Attack):
            opponents = starting_at(view.seat, range(self._players))[1:]
            return len(_PICKS) + opponents.index(action.target)
        if isinstance(action, moves.Hide):
            return _INDEX[Move.HIDE, (view.ship.index(action.card),)]
        move = _MOVES[type(action)]
        slots, picked = _slots(view, move), [-1]
        for card in action.cards:
            picked.append(slots.index(card, picked[-1] + 1))
        return _INDEX[move, tuple(picked[1:])]

    def action(self, view: ShipTreasureView, index: int) -> Action:
        if index >= len(_PICKS):
            return moves.Attack((view.seat + 1 + index - len(_PICKS)) % self._players)
        move, picked = _PICKS[index]
        slots = _slots(view, move)
        cards = [slots[slot] for slot in picked]
        return moves.Hide(*cards) if move is Move.HIDE else _SEVERAL_CARDS[move](cards)

    def legal(self, view: ShipTreasureView, choices: AnyChoices) -> Sequence[int]:
        if isinstance(choices, moves.KeepChoices):  # No other move has many.
            picks = subsets(choices.cards, choices.fewest, choices.most)
            return [_INDEX[Move.KEEP, picked] for picked in picks]
        return super().legal(view, choices)

    def note(self, event: events.Event) -> None:
        match event:
            case (
                events.TreasureDrawn(seat, cards)
                | events.ShipDrawn(seat, cards)
                | events.TreasureShown(seat, cards)
                | events.ShipLaunched(seat, cards)
                | events.Defended(seat, cards)
            ):
                self._see(cards, seat)
            case events.SetUpRevealed(seat, treasure, ship):
                self._see(treasure + ship, seat)
            case events.BattleFought():
                self._winning_ship = event.winning_ship
                self._see(event.winning_ship + event.losing_ship, event.winner)
            case events.Raided():
                self._see(event.face_up + event.face_down, event.attacker)
            case events.Kept() if event.top_discard:
                self._see((*event.discarded, event.top_discard), _DISCARDS)
            case events.ShipRetired():
                self._see(self._winning_ship, _DISCARDS)
            case events.Wrecked(seat):
                self._forget(seat)
            case events.PileRenewed():
                self._forget(_DISCARDS)

    def _see(self, cards: Iterable[Card], place: int) -> None:
        self._last_seen.update(dict.fromkeys(cards, place))

    def _forget(self, place: int) -> None:
        self._last_seen = {card: at for card, at in self._last_seen.items() if at != place}

    def fill(self, parts: Parts, view: ShipTreasureView) -> None:
        if view.move:
            parts["move"][view.move - 1] = 1
        if view.to_move == view.seat:
            for slot, card in enumerate(_slots(view, view.move)):
                parts["slots"][slot, card.rank - 2] = 1
        self._add_cards(parts["treasure"], view.treasure)
        self._add_cards(parts["ship"], view.ship)
        self._add_cards(parts["prize"], view.prize)
        if view.top_discard:
            parts["top_discard"][CARD_INDEX[view.top_discard]] = 1
        self._fill_seats(parts, view)
        self._fill_memory(parts, view)
        parts["prize_hidden"][0] = view.prize_hidden / SHIP_SIZE
        parts["draw_pile"][0] = view.draw_pile / self._deck_size
        parts["discard_pile"][0] = view.discard_pile / self._deck_size
        parts["round"][0] = view.round / self._max_rounds

    def _fill_seats(self, parts: Parts, view: ShipTreasureView) -> None:
        for place, player in enumerate(starting_at(view.seat, view.players)):
            self._add_cards(parts["face_up"][place], player.face_up)
            self._add_cards(parts["ships"][place], player.ship)
            parts["face_down"][place] = player.face_down / TREASURE_SIZE
            parts["ship_hidden"][place] = player.ship_hidden / SHIP_SIZE
            parts["wins"][place] = player.wins / WINS_TO_RETIRE
            parts["wrecked"][place] = player.wrecked
        mark_seats(parts["to_move"], view.seat, view.to_move)
        mark_seats(parts["attacker"], view.seat, view.attacker)
        mark_seats(parts["target"], view.seat, view.target)

    def _fill_memory(self, parts: Parts, view: ShipTreasureView) -> None:
        rows = starting_at(-view.seat, list(parts["last_seen"]))
        for card, place in self._last_seen.items():
            (parts["discarded"] if place == _DISCARDS else rows[place])[CARD_INDEX[card]] = 1

    def _add_cards(self, part: Floats, cards: Cards) -> None:
        share = len(DECK) / self._deck_size
        for card in cards:
            part[CARD_INDEX[card]] += share
