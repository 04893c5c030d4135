"""Partners as numbers."""

from collections.abc import Iterable, Sequence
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
from arena_sdk.learn._encoding import CARD_INDEX, Encoding, Floats, Parts, mark_seats, starting_at

_MOST_POINTS = 40
_JOKERS = 3
_SCORINGS = ("honours", "low", "tricks")
_FIRST_BID = len(CARD_INDEX) + 1
_FIRST_CALL = _FIRST_BID + _MOST_POINTS * len(TRUMPS)


@cache
def _tables(calls: int) -> tuple[list[Action], dict[Action, int], dict[tuple[Card, ...], int]]:
    called = {cards: i for i, cards in enumerate(combinations(DECK, calls), _FIRST_CALL)}
    actions: list[Action] = [
        *map(Play, CARD_INDEX),
        *BidChoices(None, _MOST_POINTS, may_pass=True),
        *map(Call, called),
    ]
    return actions, {action: index for index, action in enumerate(actions)}, called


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
        self._options = [options["scoring"] == name for name in _SCORINGS]
        self._options += [bool(options["jokers"]), bool(options["double"])]
        self._forget()

    def index(self, view: PartnersView, action: Action) -> int:
        return self._index[action]

    def action(self, view: PartnersView, index: int) -> Action:
        return self._actions[index]

    def legal(self, view: PartnersView, choices: AnyChoices) -> Sequence[int]:
        if isinstance(choices, BidChoices):
            lowest = self._index[choices.to_beat] + 1 if choices.to_beat else _FIRST_BID
            bids = range(lowest, _FIRST_BID + choices.max_points * len(TRUMPS))
            return [_FIRST_BID - 1, *bids] if choices.may_pass else bids
        if isinstance(choices, CallChoices):
            return [self._call_index[cards] for cards in combinations(choices.cards, choices.size)]
        return [CARD_INDEX[card] for card in choices.cards]

    def _forget(self) -> None:
        self._bids: dict[int, Bid] = {}
        self._played = np.zeros(self.layout["played"], np.float32)
        self._voids = np.zeros(self.layout["voids"], np.float32)
        self._unplayed = list(self._rules.deck)
        self._suit_led: Suit | None = None

    def note(self, event: Event) -> None:
        match event:
            case CardPlayed(seat, card):
                self._unplayed.remove(card)
                _add_cards(self._played[seat], [card])
                self._suit_led = led = self._suit_led or card.suit
                if led and card.suit not in (led, None):
                    self._voids[seat, led - 1] = 1
            case TrickWon():
                self._suit_led = None
            case BidMade(seat, bid):
                self._bids[seat] = bid
            case DealStarted():
                self._forget()

    def fill(self, parts: Parts, view: PartnersView) -> None:
        self._fill_cards(parts, view)
        self._fill_bids(parts, view)
        self._fill_seats(parts, view)
        if view.phase is not Phase.OVER:
            parts["phase"][view.phase - 1] = 1
        parts["declaring"][0] = view.declaring
        parts["doubled"][0] = view.doubled
        parts["deal"][0] = view.deal / self._rules.deals
        parts["options"][:] = self._options

    def _fill_cards(self, parts: Parts, view: PartnersView) -> None:
        players, hand = self._rules.players, view.hand
        _add_cards(parts["hand"], hand)
        parts["unseen"][[CARD_INDEX[card] for card in self._unplayed if card not in hand]] = 1
        parts["unseen"][-1] = (self._unplayed.count(JOKER) - hand.count(JOKER)) / _JOKERS
        _add_cards(parts["called"], view.called)
        _add_cards(parts["awaited"], view.awaited)
        for place, card in enumerate(view.trick, view.leader - view.seat):
            parts["trick"][place % players, CARD_INDEX[card]] = 1
        clockwise = starting_at(view.seat, range(players))
        parts["played"][:] = self._played[clockwise]
        parts["voids"][:] = self._voids[clockwise]
        if view.suit_led:
            parts["suit_led"][view.suit_led - 1] = 1

    def _fill_bids(self, parts: Parts, view: PartnersView) -> None:
        for seat, bid in self._bids.items():
            place = (seat - view.seat) % self._rules.players
            parts["bids"][place, TRUMPS.index(bid.trump)] = bid.points / view.max_points
        if high := view.high_bid:
            parts["high_bid"][0] = high.points / view.max_points
            parts["trump"][TRUMPS.index(high.trump)] = 1

    def _fill_seats(self, parts: Parts, view: PartnersView) -> None:
        seat, rules = view.seat, self._rules
        mark_seats(parts["to_move"], seat, view.to_move)
        mark_seats(parts["leader"], seat, view.leader)
        mark_seats(parts["winning"], seat, view.winning_seat)
        mark_seats(parts["passed"], seat, *view.passed)
        mark_seats(parts["declarer"], seat, view.declarer)
        mark_seats(parts["allies"], seat, *view.allies)
        mark_seats(parts["opponents"], seat, *view.opponents)
        for name, counts, most in (
            ("points", view.points, view.max_points),
            ("tricks", view.tricks, rules.hand_size),
            ("scores", view.scores, rules.deals),
        ):
            parts[name][:] = [count / most for count in starting_at(seat, counts)]


def _add_cards(part: Floats, cards: Iterable[Card]) -> None:
    for card in cards:
        part[CARD_INDEX[card]] += 1 / _JOKERS if card is JOKER else 1
