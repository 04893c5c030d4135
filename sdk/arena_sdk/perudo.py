"""Perudo: its types, and a base class with one method for each kind of move."""

from typing import TypeAlias

from arena.games.cards import Suit
from arena.games.perudo.events import (
    BidMade,
    Challenged,
    Event,
    HandDealt,
    HandsShown,
    LifeGained,
    LifeLost,
    MatchEnded,
    Passed,
    RoundStarted,
)
from arena.games.perudo.moves import Action, Bid, Challenge, InterjectChoices, Pass
from arena.games.perudo.view import PerudoView
from arena_sdk._bot import Bot
from arena_sdk._turn import Turn

__all__ = [
    "Action",
    "Bid",
    "BidMade",
    "Challenge",
    "Challenged",
    "Event",
    "HandDealt",
    "HandsShown",
    "LifeGained",
    "LifeLost",
    "MatchEnded",
    "Pass",
    "Passed",
    "PerudoBot",
    "PerudoTurn",
    "PerudoView",
    "RoundStarted",
]

PerudoTurn: TypeAlias = Turn[PerudoView, Action, Event]


class PerudoBot(Bot):
    """A Perudo player. Override either `choose_` method, or both."""

    game = "perudo"

    def act(self, turn: PerudoTurn) -> Action:
        if isinstance(turn.legal_actions, InterjectChoices):
            return self.choose_interject(turn)
        return self.choose_turn(turn)

    def choose_turn(self, turn: PerudoTurn) -> Bid | Challenge:
        """Beat the latest bid or challenge it. The opener, whose `view.bid` is None, must bid.

        The default expects a quarter of the unseen cards in each suit. It challenges a bid above
        that, and otherwise makes the cheapest raise in the suit that leaves most to spare.

        For example, to stay with spades for as long as possible:

            def choose_turn(self, turn):
                return turn.view.cheapest_bid(Suit.SPADES) or Challenge()
        """
        view = turn.view

        def spare(bid: Bid) -> float:
            return view.held(bid.suit) + view.unseen / 4 - bid.number

        if view.bid and spare(view.bid) < 0:
            return Challenge()
        return max(filter(None, map(view.cheapest_bid, Suit)), key=spare, default=Challenge())

    def choose_interject(self, turn: PerudoTurn) -> Challenge | Pass:
        """Challenge the latest bid out of turn, or pass. The default passes.

        For example, to challenge a bid that cannot be true:

            def choose_interject(self, turn):
                view = turn.view
                most = view.held(view.bid.suit) + view.unseen
                return Challenge() if view.bid.number > most else Pass()
        """
        return Pass()
