"""Ship & Treasure as numbers.

Six cards can be kept in millions of ways, but never in more than 466 at once. So an index names
slots, the places in the sorted cards that the move picks from, and the observation shows them.

An index names *slots*, not cards. The slots are the cards that the move picks from, lowest first.
Within a move, picks go by size and then in the order of `itertools.combinations`. Of two identical
cards, the mask offers only the earlier slot, or both together.

Actions:
- 0 to 41: `Show` 0 to 3 of 6, from `view.treasure`
- 42 to 44: `Hide` 1 of 3, from `view.ship`
- 45 to 65: `Defend` with 0 or 3 of 6, from `view.treasure`
- 66 to 73: `Raid` 0 to 3 of 3, from The target's `face_up`
- 74 to 539: `Keep` 0 to 6 of 9, from `view.pool`
- 540 to 623: `Refit` with 3 of 9, from `view.pool`
- 624 on: `Attack` the next seat clockwise, the one after it, and so on

With two decks, each copy of a card counts ½, except in `top_discard`, `discarded` and `last_seen`.

Parts of an observation, for P players:
- `slots` (9 × 13): The rank in each slot, when it is this seat's move
- `move` (7): Show, hide, attack, defend, raid, keep or refit
- `treasure`, `ship`, `prize`, `top_discard` (52): As in the view
- `discarded` (52): Cards last seen going to the discards, since the pile was renewed
- `face_up`, `ships` (P × 52): The face-up cards of each treasure and each ship
- `last_seen` (P × 52): Cards last seen with each seat, which may since have discarded them in
  secret
- `face_down`, `ship_hidden`, `wins`, `wrecked` (P): As in the view, out of 6, 3, 3 and 1
- `to_move`, `attacker`, `target` (P): As in the view
- `prize_hidden`, `draw_pile`, `discard_pile`, `round` (1): As shares of 3, of all the cards, of
  all the cards, and of `max_rounds`
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from arena.games.cards import DECK, Card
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
from arena_sdk.learn._encoding import CARD_INDEX, Encoding, Parts, cells, mark_seats, starting_at

_POOL_SIZE = TREASURE_SIZE + SHIP_SIZE
_RANKS = 13
_DISCARDS, _NOWHERE = 254, 255
_SHOWING = {events.TreasureDrawn, events.ShipDrawn, events.TreasureShown}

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


@lru_cache(maxsize=4096)
def _legal_picks(kind: Any, first_slots: tuple[int, ...], fewest: int, most: int) -> Sequence[int]:
    """They depend only on which slots hold identical cards, so any such cards will do."""
    slots = tuple(DECK[slot] for slot in first_slots)
    # Unlike a list, an array is not converted each time that numpy indexes with it.
    return array("q", [_pick_index(slots, action) for action in kind(slots, fewest, most)])


def _pick_index(slots: Cards, action: Any) -> int:
    picked = [-1]
    for card in action.cards:
        picked.append(slots.index(card, picked[-1] + 1))
    return _INDEX[_MOVES[type(action)], tuple(picked[1:])]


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
        self._share = float(np.float32(len(DECK) / self._deck_size))
        self._last_seen = bytearray([_NOWHERE] * cards)
        """By card: with a seat, among the _DISCARDS, or _NOWHERE."""
        self._twice_round = np.array([*range(seats)] * 2, np.uint8).reshape(-1, 1)
        self._winning_ship: Cards = ()

    def index(self, view: ShipTreasureView, action: Action) -> int:
        if isinstance(action, moves.Attack):
            opponents = starting_at(view.seat, range(self._players))[1:]
            return len(_PICKS) + opponents.index(action.target)
        if isinstance(action, moves.Hide):
            return _INDEX[Move.HIDE, (view.ship.index(action.card),)]
        return _pick_index(_slots(view, _MOVES[type(action)]), action)

    def action(self, view: ShipTreasureView, index: int) -> Action:
        if index >= len(_PICKS):
            return moves.Attack((view.seat + 1 + index - len(_PICKS)) % self._players)
        move, picked = _PICKS[index]
        slots = _slots(view, move)
        cards = [slots[slot] for slot in picked]
        return moves.Hide(*cards) if move is Move.HIDE else _SEVERAL_CARDS[move](cards)

    def legal(self, view: ShipTreasureView, choices: AnyChoices) -> Sequence[int]:
        if isinstance(choices, moves.AttackChoices | moves.HideChoices):
            return super().legal(view, choices)
        cards = choices.cards
        return _legal_picks(
            type(choices), tuple(map(cards.index, cards)), choices.fewest, choices.most
        )

    def note(self, event: Any) -> None:
        kind = type(event)  # Several times quicker than a match statement.
        if kind in _SHOWING:
            self._see(event.cards, event.seat)
        elif kind is events.ShipLaunched:
            self._see(event.face_up, event.seat)
        elif kind is events.Defended:
            self._see(event.ship, event.seat)
        elif kind is events.SetUpRevealed:
            self._see(event.treasure + event.ship, event.seat)
        elif kind is events.BattleFought:
            self._winning_ship = event.winning_ship
            self._see(event.winning_ship + event.losing_ship, event.winner)
        elif kind is events.Raided:
            self._see(event.face_up + event.face_down, event.attacker)
        elif kind is events.Kept and event.top_discard:
            self._see((*event.discarded, event.top_discard), _DISCARDS)
        elif kind is events.ShipRetired:
            self._see(self._winning_ship, _DISCARDS)
        elif kind is events.Wrecked:
            self._forget(event.seat)
        elif kind is events.PileRenewed:
            self._forget(_DISCARDS)

    def _see(self, cards: Iterable[Card], place: int) -> None:
        for card in cards:
            self._last_seen[CARD_INDEX[card]] = place

    def _forget(self, place: int) -> None:
        self._last_seen = self._last_seen.replace(bytes([place]), bytes([_NOWHERE]))

    def fill(self, parts: Parts, view: ShipTreasureView) -> None:
        if view.move:
            parts["move"][view.move - 1] = 1
        if view.to_move == view.seat:
            slots = cells(parts["slots"])
            for slot, card in enumerate(_slots(view, view.move)):
                slots[slot, card.rank - 2] = 1.0
        for name, cards in ("treasure", view.treasure), ("ship", view.ship), ("prize", view.prize):
            if cards:
                part = cells(parts[name])
                for card in cards:
                    part[CARD_INDEX[card]] += self._share
        if view.top_discard:
            parts["top_discard"][CARD_INDEX[view.top_discard]] = 1
        self._fill_seats(parts, view)
        last_seen = np.frombuffer(self._last_seen, np.uint8)
        parts["discarded"][:] = last_seen == _DISCARDS
        parts["last_seen"][:] = (
            last_seen == self._twice_round[view.seat : view.seat + self._players]
        )
        parts["prize_hidden"][0] = view.prize_hidden / SHIP_SIZE
        parts["draw_pile"][0] = view.draw_pile / self._deck_size
        parts["discard_pile"][0] = view.discard_pile / self._deck_size
        parts["round"][0] = view.round / self._max_rounds

    def _fill_seats(self, parts: Parts, view: ShipTreasureView) -> None:
        face_up, ships, share = cells(parts["face_up"]), cells(parts["ships"]), self._share
        for place, player in enumerate(starting_at(view.seat, view.players)):
            for card in player.face_up:
                face_up[place, CARD_INDEX[card]] += share
            for card in player.ship:
                ships[place, CARD_INDEX[card]] += share
            parts["face_down"][place] = player.face_down / TREASURE_SIZE
            parts["ship_hidden"][place] = player.ship_hidden / SHIP_SIZE
            if player.wins:
                parts["wins"][place] = player.wins / WINS_TO_RETIRE
            if player.wrecked:
                parts["wrecked"][place] = 1
        mark_seats(parts["to_move"], view.seat, view.to_move)
        mark_seats(parts["attacker"], view.seat, view.attacker)
        mark_seats(parts["target"], view.seat, view.target)
