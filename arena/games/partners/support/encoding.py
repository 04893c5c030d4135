"""Partners as numbers.

The joker is the 53rd card. It counts ⅓ for each copy, except in `trick`. No trumps is the fifth
suit.

Actions:
- 0 to 52: `Play` that card
- 53: `Pass`
- 54 to 253: Each `Bid` from 1 in diamonds up to 40 in no trumps
- 254 on: `Call`: 52 cards for four players, or else 1,326 pairs in the order of
  `itertools.combinations(DECK, 2)`

Parts of an observation, for P players:
- `hand`, `unseen`, `called`, `awaited` (53): Its cards; those in the other hands; those called;
  those called and not yet played
- `trick`, `played` (P × 53): Each seat's card in this trick; its cards in this deal
- `voids` (P × 4): The suits that each seat has failed to follow
- `suit_led` (4): The suit to follow
- `phase` (3): Bid, call or play
- `bids` (P × 5): Each seat's latest bid in this deal, under its trumps, as a share of the points
- `high_bid` (1): The high bid or the contract, as a share of the points
- `trump` (5): Its trumps
- `to_move`, `leader`, `winning`, `passed`, `declarer` (P): Who decides now, leads, holds the
  trick, is out of a running auction, and won the auction
- `allies`, `opponents` (P): As far as this seat knows
- `points`, `tricks`, `scores` (P): As shares of a deal's points, of its tricks, and of `deals`
- `declaring`, `doubled`, `deal` (1): As in the view; the deal is a share of `deals`
- `options` (5): `scoring` as `honours`, `low` or `tricks`; `jokers`; `double`
"""

from array import array
from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from arena.games.cards import DECK, JOKER, Card, Suit
from arena.games.contract import AnyGame
from arena.games.partners.events import BidMade, CardPlayed, DealStarted, Event, TrickWon
from arena.games.partners.moves import (
    TRUMPS,
    Action,
    AnyChoices,
    Bid,
    BidChoices,
    Call,
    CallChoices,
    Play,
)
from arena.games.partners.rules import rules_for
from arena.games.partners.view import PartnersView, Phase
from arena_sdk.learn._encoding import CARD_INDEX, Encoding, Parts, cells, mark_seats

_MOST_POINTS = 40
_JOKERS = 3
_SCORINGS = ("honours", "low", "tricks")
_FIRST_BID = len(CARD_INDEX) + 1
_FIRST_CALL = _FIRST_BID + _MOST_POINTS * len(TRUMPS)
_TRUMP_INDEX = {trump: index for index, trump in enumerate(TRUMPS)}

_Sides = tuple[float, tuple[int, ...], tuple[int, ...]]


@cache
def _tables(calls: int) -> tuple[list[Action], dict[Action, int], dict[tuple[Card, ...], int]]:
    called = {cards: i for i, cards in enumerate(combinations(DECK, calls), _FIRST_CALL)}
    actions: list[Action] = [
        *map(Play, CARD_INDEX),
        *BidChoices(None, _MOST_POINTS, may_pass=True),
        *map(Call, called),
    ]
    return actions, {action: index for index, action in enumerate(actions)}, called


@cache
def _bids(lowest: int, max_points: int, may_pass: bool) -> Sequence[int]:
    bids = range(lowest, _FIRST_BID + max_points * len(TRUMPS))
    return array("q", [_FIRST_BID - 1, *bids] if may_pass else bids)


class PartnersEncoding(Encoding[PartnersView, Action, Event]):
    """The plays, the pass, the bids and the calls. A card has the same index in every hand."""

    def __init__(self, game: AnyGame) -> None:
        self._rules = rules_for(game.players, game.options)
        self._actions, self._index, self._call_index = _tables(self._rules.calls)
        self.action_count = len(self._actions)
        seats, cards = game.players, len(CARD_INDEX)
        self.layout = {
            **dict.fromkeys(("hand", "unseen", "called", "awaited"), (cards,)),
            **dict.fromkeys(("trick", "played"), (seats, cards)),
            "voids": (seats, len(Suit)),
            "suit_led": (len(Suit),),
            "phase": (3,),
            "bids": (seats, len(TRUMPS)),
            "high_bid": (1,),
            "trump": (len(TRUMPS),),
            **dict.fromkeys(("to_move", "leader", "winning", "passed", "declarer"), (seats,)),
            **dict.fromkeys(("allies", "opponents", "points", "tricks", "scores"), (seats,)),
            **dict.fromkeys(("declaring", "doubled", "deal"), (1,)),
            "options": (len(_SCORINGS) + 2,),
        }
        options = game.options
        chosen = [options["scoring"] == name for name in _SCORINGS]
        self._options = np.array(
            [*chosen, bool(options["jokers"]), bool(options["double"])], np.float32
        )
        self._deck = np.zeros(cards, np.float32)
        self._deck[[CARD_INDEX[card] for card in self._rules.deck]] = 1
        self._known_sides: dict[object, _Sides] = {}
        self._forget()

    def index(self, view: PartnersView, action: Action) -> int:
        return self._index[action]

    def action(self, view: PartnersView, index: int) -> Action:
        return self._actions[index]

    def legal(self, view: PartnersView, choices: AnyChoices) -> Sequence[int]:
        if isinstance(choices, BidChoices):
            lowest = self._index[choices.to_beat] + 1 if choices.to_beat else _FIRST_BID
            return _bids(lowest, choices.max_points, choices.may_pass)
        if isinstance(choices, CallChoices):
            return [self._call_index[cards] for cards in combinations(choices.cards, choices.size)]
        return [CARD_INDEX[card] for card in choices.cards]

    def _forget(self) -> None:
        players = self._rules.players
        self._bids: dict[int, Bid] = {}
        # Each seat has two rows, a lap apart, so that clockwise from any seat is one slice.
        self._played = np.zeros((2 * players, len(CARD_INDEX)), np.float32)
        self._voids = np.zeros((2 * players, len(Suit)), np.float32)
        self._unplayed = self._deck.copy()
        self._jokers_left = self._rules.deck.count(JOKER)
        self._suit_led: Suit | None = None

    def note(self, event: Event) -> None:
        if type(event) is CardPlayed:
            self._note_play(event.seat, event.card)
        elif type(event) is TrickWon:
            self._suit_led = None
        elif type(event) is BidMade:
            self._bids[event.seat] = event.bid
        elif type(event) is DealStarted:
            self._forget()

    def _note_play(self, seat: int, card: Card) -> None:
        index, again = CARD_INDEX[card], seat + self._rules.players
        if card is JOKER:
            self._jokers_left -= 1
            self._played[[seat, again], index] += 1 / _JOKERS
            return
        self._unplayed[index] = 0.0
        self._played[seat, index] = self._played[again, index] = 1.0
        self._suit_led = led = self._suit_led or card.suit
        if led and card.suit is not led:
            self._voids[seat, led - 1] = self._voids[again, led - 1] = 1.0

    def fill(self, parts: Parts, view: PartnersView) -> None:
        self._fill_cards(parts, view)
        self._fill_bids(parts, view)
        self._fill_seats(parts, view)
        if view.phase is not Phase.OVER:
            parts["phase"][view.phase - 1] = 1.0
        if view.doubled:
            parts["doubled"][0] = 1.0
        parts["deal"][0] = view.deal / self._rules.deals
        parts["options"][:] = self._options

    def _fill_cards(self, parts: Parts, view: PartnersView) -> None:
        players, seat = self._rules.players, view.seat
        parts["unseen"][:] = self._unplayed
        hand, unseen = cells(parts["hand"]), cells(parts["unseen"])
        for card in view.hand:
            index = CARD_INDEX[card]
            hand[index], unseen[index] = 1.0, 0.0
        jokers = view.hand.count(JOKER)
        hand[-1], unseen[-1] = jokers / _JOKERS, (self._jokers_left - jokers) / _JOKERS
        for card in view.called:
            parts["called"][CARD_INDEX[card]] = 1.0
        for card in view.awaited:
            parts["awaited"][CARD_INDEX[card]] = 1.0
        parts["played"][:] = self._played[seat : seat + players]
        parts["voids"][:] = self._voids[seat : seat + players]
        if view.trick:
            for place, card in enumerate(view.trick, view.leader - seat):
                parts["trick"][place % players, CARD_INDEX[card]] = 1.0
            if led := view.suit_led:
                parts["suit_led"][led - 1] = 1.0
            mark_seats(parts["winning"], seat, view.winning_seat)

    def _fill_bids(self, parts: Parts, view: PartnersView) -> None:
        bids, players = cells(parts["bids"]), self._rules.players
        for seat, bid in self._bids.items():
            bids[(seat - view.seat) % players, _TRUMP_INDEX[bid.trump]] = (
                bid.points / view.max_points
            )
        if high := view.high_bid:
            parts["high_bid"][0] = high.points / view.max_points
            parts["trump"][_TRUMP_INDEX[high.trump]] = 1.0

    def _fill_seats(self, parts: Parts, view: PartnersView) -> None:
        seat, rules = view.seat, self._rules
        mark_seats(parts["to_move"], seat, view.to_move)
        mark_seats(parts["leader"], seat, view.leader)
        mark_seats(parts["passed"], seat, *view.passed)
        if view.declarer is not None:
            mark_seats(parts["declarer"], seat, view.declarer)
            parts["declaring"][0], allies, opponents = self._sides(view)
            mark_seats(parts["allies"], seat, *allies)
            mark_seats(parts["opponents"], seat, *opponents)
        for name, counts, most in (
            ("points", view.points, view.max_points),
            ("tricks", view.tricks, rules.hand_size),
            ("scores", view.scores, rules.deals),
        ):
            part = parts[name]
            for place, count in enumerate(counts, -seat):  # A negative index counts from the end.
                if count:
                    part[place] = count / most

    def _sides(self, view: PartnersView) -> _Sides:
        """They are slow to work out, and change only as cards are called and then fall."""
        key = (view.deal, view.seat, view.called, view.awaited, view.partners)
        if key not in self._known_sides:
            self._known_sides[key] = float(view.declaring), view.allies, view.opponents
        return self._known_sides[key]
