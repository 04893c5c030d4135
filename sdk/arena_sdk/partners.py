"""Partners: its types, and a base class with one method for each kind of move."""

from functools import cached_property
from typing import TypeAlias

from arena.games.cards import Suit
from arena.games.partners.events import (
    AuctionWon,
    BidMade,
    CardPlayed,
    CardsCalled,
    DealEnded,
    DealStarted,
    Event,
    HandDealt,
    PartnerChosen,
    PartnerRevealed,
    Passed,
    TrickWon,
)
from arena.games.partners.moves import Action, Bid, Call, Pass, Play
from arena.games.partners.rules import Rules, rules_for
from arena.games.partners.view import PartnersView, Phase
from arena_sdk._bot import Bot
from arena_sdk._turn import Turn

__all__ = [
    "Action",
    "AuctionWon",
    "Bid",
    "BidMade",
    "Call",
    "CardPlayed",
    "CardsCalled",
    "DealEnded",
    "DealStarted",
    "Event",
    "HandDealt",
    "PartnerChosen",
    "PartnerRevealed",
    "PartnersBot",
    "PartnersTurn",
    "PartnersView",
    "Pass",
    "Passed",
    "Phase",
    "Play",
    "Rules",
    "TrickWon",
]

PartnersTurn: TypeAlias = Turn[PartnersView, Action, Event]

_CALL, _PLAY = Phase.CALL, Phase.PLAY  # Looking a member up on its enum is slow.


class PartnersBot(Bot):
    """A Partners player. Override any of the three `choose_` methods."""

    game = "partners"

    @cached_property
    def rules(self) -> Rules:
        """The deck, the size of a hand and what cards are worth, at this table."""
        return rules_for(self.players, self.options)

    def act(self, turn: PartnersTurn) -> Action:
        phase = turn.view.phase
        if phase is _PLAY:
            return self.choose_play(turn)
        if phase is _CALL:
            return self.choose_call(turn)
        action = self.choose_bid(turn)
        if isinstance(action, Pass) and len(turn.view.passed) == len(turn.view.scores) - 1:
            return Bid(1, _longest_suit(turn.view))
        return action

    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Beat the high bid or pass. Where a bid is required, a pass becomes 1 in the longest suit.

        The default bids as little as it can in its longest suit, up to half of all the points.

        For example, to go up to 24 with five spades or more:

            def choose_bid(self, turn):
                spades = [card for card in turn.view.hand if card.suit is Suit.SPADES]
                bid = turn.view.cheapest_bid(Suit.SPADES)
                return bid if bid and bid.points <= 24 and len(spades) >= 5 else Pass()
        """
        view = turn.view
        bid = view.cheapest_bid(_longest_suit(view))
        return bid if bid and bid.points <= view.max_points / 2 else Pass()

    def choose_call(self, turn: PartnersTurn) -> Call:
        """As declarer, name `self.rules.calls` cards of the deck that are not in the hand.

        The default calls the highest, counting a trump as two ranks above its own.

        For example, to call the highest whatever their suit:

            def choose_call(self, turn):
                others = [c for c in self.rules.deck if c.suit and c not in turn.view.hand]
                return Call(others[-self.rules.calls :])
        """
        view = turn.view
        hand, trump = view.hand, view.trump
        others = [card for card in self.rules.deck if card.suit and card not in hand]
        others.sort(key=lambda card: card.rank + 2 * (card.suit is trump))
        return Call(others[-self.rules.calls :])

    def choose_play(self, turn: PartnersTurn) -> Play:
        """Play one of `turn.view.playable`.

        The default takes the trick as cheaply as it can, unless a known ally is winning it.
        Otherwise it throws the card that is worth least.

        For example, to throw the highest card that loses:

            def choose_play(self, turn):
                view = turn.view
                losers = [card for card in view.playable if not view.would_win(card)]
                return Play(max(losers or view.playable))
        """
        view = turn.view
        cards = view.playable
        winners = [card for card in cards if view.would_win(card)]
        if winners and view.winning_seat not in view.allies:
            cards = tuple(winners)
        points, trump = self.rules.card_points, view.trump
        return Play(min(cards, key=lambda card: (points[card], card.suit is trump)))


def _longest_suit(view: PartnersView) -> Suit:
    suits = [card.suit for card in view.hand]
    return max(reversed(Suit), key=suits.count)
