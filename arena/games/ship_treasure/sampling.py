"""Inventing a full state from one seat's view and memory."""

import itertools
from collections.abc import Hashable, Sequence
from random import Random

from arena.games.cards import Card
from arena.games.chance import SEED_BYTES, Chance
from arena.games.ship_treasure.events import Event, Raided
from arena.games.ship_treasure.hands import SHOWN, Hand, in_order, winning_rank, without
from arena.games.ship_treasure.memory import BURIED, DRAW_PILE, SHIP, TREASURE, recall
from arena.games.ship_treasure.routes import Whereabouts
from arena.games.ship_treasure.state import SET_UP, ShipTreasureState
from arena.games.ship_treasure.table import Table
from arena.games.ship_treasure.view import ShipTreasureView

_FAITHFUL_TRIES = 50

Unseen = dict[Hashable, list[Card]]


class _LastRecall:
    """A search samples one turn many times over, so its events are read only once."""

    def __init__(self) -> None:
        self._last: tuple[object, Whereabouts] | None = None

    def __call__(self, view: ShipTreasureView, events: Sequence[Event]) -> Whereabouts:
        # Comparing the same event objects again is far quicker than hashing them.
        key, last = (view.seat, len(view.players), tuple(events)), self._last
        if last is None or last[0] != key:
            last = self._last = key, recall(*key)
        return last[1]


_recall = _LastRecall()


def sample_state(
    view: ShipTreasureView, events: Sequence[Event], max_rounds: int, rng: Random
) -> ShipTreasureState:
    if view.to_move != view.seat or view.move is None:
        raise ValueError("a state can be sampled only for the seat to move")
    unseen = _deal_unseen(view, _recall(view, events), rng)
    draw_pile, discards = unseen[DRAW_PILE], unseen.get(BURIED, [])
    draw_pile.sort(key=lambda _: rng.random())
    table = Table(
        Chance(rng.getrandbits(8 * SEED_BYTES).to_bytes(SEED_BYTES)),
        [_hand(view, seat, unseen, rng) for seat in range(len(view.players))],
        draw_pile,
        [*discards, view.top_discard] if view.top_discard else [],
    )
    if view.prize:
        # Only a wreck or a ship's retirement can come between winning a prize and choosing.
        raids = [event for event in events[-2:] if isinstance(event, Raided)]
        table.prize_down = raids[0].face_down if raids else ()
        table.prize_up = without(view.prize, table.prize_down)
    state = ShipTreasureState(table, max_rounds)
    state.round, state.attacker, state.target = view.round, view.attacker, view.target
    state.to_move, state.move = view.seat, view.move
    return state


def _deal_unseen(view: ShipTreasureView, whereabouts: Whereabouts, rng: Random) -> Unseen:
    """Deal until no opponent holds four of a kind, which would have ended the match."""
    tries = itertools.count()
    while True:
        unseen = whereabouts.deal(rng)
        if next(tries) >= _FAITHFUL_TRIES:
            _swap_with_any_card(unseen, rng)
        if not any(
            winning_rank((*player.face_up, *unseen.get((TREASURE, seat), ())))
            for seat, player in enumerate(view.players)
        ):
            return unseen


def _swap_with_any_card(unseen: Unseen, rng: Random) -> None:
    """Misremember a card of each heap, for when the routes chosen leave no other way out."""
    heaps = [heap for heap in unseen.values() if heap]
    for heap in heaps:
        other = rng.choice(heaps)
        i, j = rng.randrange(len(heap)), rng.randrange(len(other))
        heap[i], other[j] = other[j], heap[i]


def _hand(view: ShipTreasureView, seat: int, unseen: Unseen, rng: Random) -> Hand:
    player = view.players[seat]
    if seat == view.seat:
        down, ship_down = without(view.treasure, player.face_up), without(view.ship, player.ship)
    else:
        down = in_order(unseen.get((TREASURE, seat), ()))
        ship_down = in_order(unseen.get((SHIP, seat), ()))
    if view.round == SET_UP and seat < view.seat:  # This seat has chosen, but in secret.
        up, hidden = in_order(rng.sample(down, SHOWN)), (rng.choice(ship_down),)
        return Hand(up, without(down, up), without(ship_down, hidden), hidden)
    return Hand(player.face_up, down, player.ship, ship_down, player.wins, player.wrecked)
