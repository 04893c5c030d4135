"""Works out the true odds of every bid from its own hand, and takes the safest move."""

from functools import cache
from math import comb

from arena_sdk import Suit
from arena_sdk.perudo import Bid, Challenge, Pass, PerudoBot, PerudoTurn, PerudoView

SAFE = 0.7
"""Bid as high as these odds allow, so that the round ends before it comes back to us."""
INTERJECT_BELOW = 0.1
"""Passing is free, so challenge out of turn only a bid that is less likely than this."""


class Actuary(PerudoBot):
    def choose_turn(self, turn: PerudoTurn) -> Bid | Challenge:
        view = turn.view
        raises = [bid for suit in Suit if (bid := view.cheapest_bid(suit))]
        if not raises:
            return Challenge()
        best = max(raises, key=lambda bid: chance(view, bid))
        if view.bid and 1 - chance(view, view.bid) > chance(view, best):
            return Challenge()

        while chance(view, higher := Bid(best.number + 1, best.suit)) > SAFE:
            best = higher
        return best

    def choose_interject(self, turn: PerudoTurn) -> Challenge | Pass:
        view = turn.view
        return Challenge() if chance(view, view.bids[-1]) < INTERJECT_BELOW else Pass()


def chance(view: PerudoView, bid: Bid) -> float:
    """The probability that a bid is true, given our hand."""
    held = view.held(bid.suit)
    odds = hypergeometric(pile=52 - len(view.hand), wanted=13 - held, drawn=view.unseen)
    return sum(p for theirs, p in enumerate(odds) if bid.is_met_by(held + theirs))


@cache
def hypergeometric(pile: int, wanted: int, drawn: int) -> list[float]:
    """The probability of drawing none of a pile's wanted cards, one of them, two, and so on."""
    return [
        comb(wanted, hits) * comb(pile - wanted, drawn - hits) / comb(pile, drawn)
        for hits in range(min(wanted, drawn) + 1)
    ]
