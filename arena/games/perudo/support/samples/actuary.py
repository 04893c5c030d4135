"""Works out the true odds of every bid from its own hand, and takes the safest move."""

from functools import cache
from math import comb

from arena_sdk import Suit
from arena_sdk.perudo import Bid, Challenge, Pass, PerudoBot, PerudoTurn, PerudoView

SUITS = tuple(Suit)
SAFE = 0.7
"""Bid as high as these odds allow, so that the round ends before it comes back to us."""
INTERJECT_BELOW = 0.1
"""Passing is free, so challenge out of turn only a bid that is less likely than this."""


class Actuary(PerudoBot):
    def choose_turn(self, turn: PerudoTurn) -> Bid | Challenge:
        view = turn.view
        raises = [bid for suit in SUITS if (bid := view.cheapest_bid(suit))]
        if not raises:
            return Challenge()
        chances = [chance(view, bid) for bid in raises]
        safest = max(chances)
        if view.bid and 1 - chance(view, view.bid) > safest:
            return Challenge()

        best = raises[chances.index(safest)]
        while safest > SAFE and chance(view, higher := Bid(best.number + 1, best.suit)) > SAFE:
            best = higher
        return best

    def choose_interject(self, turn: PerudoTurn) -> Challenge | Pass:
        view = turn.view
        return Challenge() if chance(view, view.bids[-1]) < INTERJECT_BELOW else Pass()


def chance(view: PerudoView, bid: Bid) -> float:
    """The probability that a bid is true, given our hand."""
    held = view.held(bid.suit)
    return odds(len(view.hand), held, view.unseen, bid.number - held, bid.exact)


@cache
def odds(hand_size: int, held: int, unseen: int, needed: int, exact: bool) -> float:
    """The probability that the unseen cards hold at least, or exactly, `needed` of a suit."""
    spread = hypergeometric(52 - hand_size, 13 - held, unseen)
    if exact:
        return spread[needed] if 0 <= needed < len(spread) else 0.0
    return sum(spread[max(needed, 0) :])


@cache
def hypergeometric(pile: int, wanted: int, drawn: int) -> list[float]:
    """The probability of drawing none of a pile's wanted cards, one of them, two, and so on."""
    draws = comb(pile, drawn)
    return [
        comb(wanted, hits) * comb(pile - wanted, drawn - hits) / draws
        for hits in range(min(wanted, drawn) + 1)
    ]
