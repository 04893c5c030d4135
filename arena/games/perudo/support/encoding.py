"""Perudo as numbers.

Actions:
- 0, 1: `Pass`, `Challenge`
- 2 to 105: Each `Bid` from 1 diamond up to 13 spades, plain and then exact

Parts of an observation, for P players:
- `hand` (13 × 4): By number and suit, whether the hand holds at least that many
- `latest_bid`, `exact_bids` (13 × 4): The bid to beat; which of this round's bids were exact
- `bids` (P × 13 × 4): Each seat's bids in this round
- `bidder`, `on_turn`, `to_move` (P): Who made the latest bid; who has the next turn; who decides
  now
- `lives` (P): As a share of the table's lives at the start
- `false_bids`, `challenges` (P): Over past rounds: the share of a seat's bids that were false; the
  share of the challenges that it made
- `round` (1): As a share of `max_rounds`
- `options` (2): `interject` and `exact`
"""

from array import array
from collections.abc import Sequence
from functools import cache

from arena.games.cards import Suit
from arena.games.contract import AnyGame
from arena.games.perudo.events import BidMade, Challenged, Event, HandsShown
from arena.games.perudo.moves import (
    CHALLENGE,
    PASS,
    SUIT_SIZE,
    Action,
    InterjectChoices,
    TurnChoices,
)
from arena.games.perudo.view import PerudoView
from arena_sdk.learn._encoding import Encoding, Parts, cells, mark_seats

_ACTIONS: tuple[Action, ...] = (PASS, CHALLENGE, *TurnChoices(None, SUIT_SIZE, exact=True))
_INDEX = {action: index for index, action in enumerate(_ACTIONS)}
_BIDS = (SUIT_SIZE, len(Suit))


@cache
def _indexes(choices: TurnChoices | InterjectChoices) -> Sequence[int]:
    return array("q", [_INDEX[action] for action in choices])


class PerudoEncoding(Encoding[PerudoView, Action, Event]):
    def __init__(self, game: AnyGame) -> None:
        self.action_count = len(_ACTIONS)
        seats = (game.players,)
        self.layout = {
            **dict.fromkeys(("hand", "latest_bid", "exact_bids"), _BIDS),
            "bids": (*seats, *_BIDS),
            **dict.fromkeys(("bidder", "on_turn", "to_move", "lives"), seats),
            **dict.fromkeys(("false_bids", "challenges"), seats),
            "round": (1,),
            "options": (2,),
        }
        self._game = game
        self._open_bids: list[BidMade] = []
        self._showdowns = 0
        self._judged_bids = [0] * game.players
        self._false_bids = [0] * game.players
        self._challenges = [0] * game.players

    def index(self, view: PerudoView, action: Action) -> int:
        return _INDEX[action]

    def action(self, view: PerudoView, index: int) -> Action:
        return _ACTIONS[index]

    def legal(self, view: PerudoView, choices: TurnChoices | InterjectChoices) -> Sequence[int]:
        return _indexes(choices)

    def note(self, event: Event) -> None:
        if type(event) is BidMade:
            self._open_bids.append(event)
        elif type(event) is Challenged:
            self._showdowns += 1
            self._challenges[event.seat] += 1
        elif type(event) is HandsShown:
            suits = [card.suit for hand in event.hands for card in hand]
            for made in self._open_bids:
                self._judged_bids[made.seat] += 1
                self._false_bids[made.seat] += not made.bid.is_met_by(suits.count(made.bid.suit))
            self._open_bids.clear()

    def fill(self, parts: Parts, view: PerudoView) -> None:
        options, seat = self._game.options, view.seat
        hand, held = cells(parts["hand"]), [0] * len(Suit)
        for card in view.hand:
            assert card.suit
            column = card.suit - 1
            hand[held[column], column] = 1.0
            held[column] += 1
        self._fill_bids(parts, view)
        mark_seats(parts["on_turn"], seat, view.on_turn)
        mark_seats(parts["to_move"], seat, view.to_move)
        all_lives = self._game.players * int(options["lives"])
        lives, false_bids = cells(parts["lives"]), cells(parts["false_bids"])
        challenges, showdowns = cells(parts["challenges"]), self._showdowns or 1
        for each, left in enumerate(view.lives):
            place = each - seat  # A negative index counts from the end.
            lives[place] = left / all_lives
            false_bids[place] = self._false_bids[each] / (self._judged_bids[each] or 1)
            challenges[place] = self._challenges[each] / showdowns
        parts["round"][0] = view.round / int(options["max_rounds"])
        parts["options"][0], parts["options"][1] = options["interject"], options["exact"]

    def _fill_bids(self, parts: Parts, view: PerudoView) -> None:
        bids = cells(parts["bids"])
        for bidder, bid in zip(view.bidders, view.bids, strict=True):
            bids[bidder - view.seat, bid.number - 1, bid.suit - 1] = 1.0
            if bid.exact:
                parts["exact_bids"][bid.number - 1, bid.suit - 1] = 1.0
        if latest := view.bid:
            parts["latest_bid"][latest.number - 1, latest.suit - 1] = 1.0
            mark_seats(parts["bidder"], view.seat, view.bidders[-1])
