"""Ship & Treasure: play each move to the end of the turn, and see who then looks like winning."""

from collections.abc import Callable, Iterable
from itertools import combinations, islice
from math import exp
from typing import TypeVar

from lookahead import SPARE_S, Lookahead
from prospects import Reach, chance_to_win, reach_of, worth

from arena_sdk import DECK, Card, SampledState
from arena_sdk.ship_treasure import (
    COURTS,
    Action,
    Attack,
    BattleFought,
    Defend,
    Event,
    Keep,
    Kept,
    Move,
    PileRenewed,
    Refit,
    ShipTreasureBot,
    ShipTreasureTurn,
    ShipTreasureView,
    TreasureShown,
    strength,
    without,
)

M = TypeVar("M", bound=Action)
Cards = tuple[Card, ...]
Match = SampledState[ShipTreasureView, Action, Event]

ROLLOUTS = 40
GLIMPSES = 6
"""How many worlds are looked at to draw up a shortlist."""
SHORTLIST = 3
RECALL_S = 0.0001
"""A turn's first sample reads the whole match so far. Allow it this long for each event."""


class Voyage:
    """One guess at the hidden cards."""

    def __init__(self, state: Match, view: ShipTreasureView, seen: set[Card]) -> None:
        self.state, self.me = state, view.seat
        self.views = [state.view(seat) for seat in range(len(view.players))]
        held = {card for each in self.views for card in each.pool + each.ship}
        unknown = [card for card in DECK if card not in held and card not in seen]
        self.undrawn = dict.fromkeys(unknown, min(1, view.draw_pile / max(1, len(unknown))))
        """The chance that a card is yet to be drawn. A sample does not show us its piles."""
        self.plausibility = 1.0
        for other, player in zip(self.views, view.players, strict=True):
            # Most players show either their highest cards or their lowest.
            usual = other.treasure[-3:], other.treasure[:3]
            if other.seat != self.me and len(player.face_up) == 3 and player.face_up not in usual:
                self.plausibility *= 0.2

    def reach(self) -> Reach:
        return reach_of(self.views[self.me], self.views, self.undrawn)

    def rollout(self, move: Action) -> float:
        """From -1 to 1: how likely we are to win the match, once this turn's fight is over."""
        state = self.state.copy()
        state.apply(move)
        while state.result is None and (view := state.view(state.to_move)).target is not None:
            state.apply(habit(view) or state.default_action())
        if state.result:
            return 2 * state.result.scores[self.me] - 1
        views = [state.view(each.seat) for each in self.views]
        return 2 * chance_to_win(self.me, views, self.undrawn) - 1


def habit(view: ShipTreasureView) -> Action | None:
    """What most players would do, in the moves that matter."""
    if view.move is Move.KEEP:
        return Keep(junk_first(view.pool)[-6:])
    if view.move is Move.REFIT:
        return Refit(junk_first(view.pool)[:3])
    if view.move is Move.DEFEND and len(view.treasure) >= 3:
        return Defend(view.treasure[-3:])
    return None


def junk_first(cards: Cards) -> list[Card]:
    ranks = [card.rank for card in cards]
    return sorted(cards, key=lambda card: 1 if card.rank in COURTS else ranks.count(card.rank))


class ShipTreasureSearch(ShipTreasureBot):
    view_type = ShipTreasureView

    def start(self) -> None:
        self.seen: set[Card] = set()
        """Cards that cannot be in the draw pile, since we saw them after it was last renewed."""

    def act(self, turn: ShipTreasureTurn) -> Action:
        for event in turn.new_events:
            match event:
                case PileRenewed():
                    self.seen.clear()
                case BattleFought():
                    self.seen.update(event.winning_ship, event.losing_ship)
                case TreasureShown(cards=cards) | Kept(discarded=cards):
                    self.seen.update(cards)
        spare_s = SPARE_S + RECALL_S * len(turn.events)
        self.lookahead = Lookahead(
            self, turn, lambda state: Voyage(state, turn.view, self.seen), ROLLOUTS, spare_s
        )
        return super().act(turn)

    def choose_attack(self, turn: ShipTreasureTurn) -> Attack:
        return self.best(super().choose_attack(turn), map(Attack, turn.view.targets))

    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        pool = turn.view.pool
        keeps = self.shortlist(combinations(pool, min(6, len(pool))), worth)
        return self.best(Keep(junk_first(pool)[-6:]), map(Keep, keeps))

    def choose_defend(self, turn: ShipTreasureTurn) -> Defend:
        return self.best(super().choose_defend(turn), map(Defend, self.ships(turn)))

    def choose_refit(self, turn: ShipTreasureTurn) -> Refit:
        plain = Refit(junk_first(turn.view.pool)[:3])
        return self.best(plain, map(Refit, self.ships(turn)))

    def ships(self, turn: ShipTreasureTurn) -> list[Cards]:
        """A few ships that are strong, yet leave a good treasure behind."""
        pool = turn.view.pool

        def merit(ship: Cards, reach: Reach) -> float:
            return worth(without(pool, ship), reach) * exp(0.025 * strength(ship))

        return self.shortlist(combinations(pool, 3), merit)

    def shortlist(
        self, ways: Iterable[Cards], merit: Callable[[Cards, Reach], float]
    ) -> list[Cards]:
        """Of dozens of ways to pick cards, the few that look best before any is played out."""
        # Suits never matter, so ways with the same ranks are one.
        totals = dict.fromkeys({tuple(c.rank for c in way): way for way in ways}.values(), 0.0)
        for voyage, weight in islice(self.lookahead.worlds(), GLIMPSES):
            reach = voyage.reach()
            for way in totals:
                totals[way] += weight * merit(way, reach)
        return sorted(totals, key=totals.__getitem__, reverse=True)[:SHORTLIST]

    def best(self, plain: M, others: Iterable[M]) -> M:
        return self.lookahead.best(list(dict.fromkeys([plain, *others])))
