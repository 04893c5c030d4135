"""Reads the other players' bids: whoever bids a suit probably holds some of it.

It counts the ways in which a suit could lie round the table, and weights each way by how well it
explains the bidding. With no bids to read, that gives the same odds as the actuary's.
"""

from functools import lru_cache
from math import comb

from arena_sdk import Suit
from arena_sdk.perudo import Bid, Challenge, Pass, PerudoBot, PerudoTurn, PerudoView

# Each card of a suit in a hand makes its owner's bidding this many times as likely...
TELL_IF_BID = 2.0  # ...if they bid the suit,
TELL_IF_AVOIDED = 0.85  # ...or if they bid only others.

NERVE = 0.15
"""A false bid of ours may go unchallenged, so raising is this much safer than it looks."""
SAFE = 0.8
"""Bid as high as these odds allow."""
INTERJECT_BELOW = 0.05
"""Challenge out of turn only a bid that is less likely than this."""


class Listener(PerudoBot):
    def choose_turn(self, turn: PerudoTurn) -> Bid | Challenge:
        view = turn.view
        raises = [bid for suit in Suit if (bid := view.cheapest_bid(suit))]
        if not raises:
            return Challenge()
        best = max(raises, key=lambda bid: chance(view, bid))
        if view.bid and 1 - chance(view, view.bid) > chance(view, best) + NERVE:
            return Challenge()

        while chance(view, higher := Bid(best.number + 1, best.suit)) > SAFE:
            best = higher
        return best

    def choose_interject(self, turn: PerudoTurn) -> Challenge | Pass:
        view = turn.view
        return Challenge() if chance(view, view.bids[-1]) < INTERJECT_BELOW else Pass()


def chance(view: PerudoView, bid: Bid) -> float:
    """The probability that a bid is true, given our hand and this round's bidding."""
    spoke = set(view.bidders) - {view.seat}
    keen = {s for s, made in zip(view.bidders, view.bids, strict=True) if made.suit == bid.suit}
    held = view.held(bid.suit)
    odds = suit_odds(
        missing=13 - held,
        keen=sum(view.lives[seat] for seat in spoke & keen),
        averse=sum(view.lives[seat] for seat in spoke - keen),
        silent=view.unseen - sum(view.lives[seat] for seat in spoke),
        undealt=52 - sum(view.lives),
    )
    return sum(p for theirs, p in enumerate(odds) if bid.is_met_by(held + theirs))


@lru_cache(maxsize=10_000)
def suit_odds(missing: int, keen: int, averse: int, silent: int, undealt: int) -> list[float]:
    """The probability that the others hold none of a suit's `missing` cards, one, and so on.

    The other arguments count the cards in the hands of players who bid the suit, who bid only
    other suits and who have not bid, and in the rest of the deck.
    """
    ways = [1.0] + [0.0] * missing  # By the number of the suit among the cards counted so far.
    for tell in [TELL_IF_BID] * keen + [TELL_IF_AVOIDED] * averse + [1.0] * silent:
        ways = [without + tell * fewer for without, fewer in zip(ways, [0.0, *ways], strict=False)]
    weights = [way * comb(undealt, missing - dealt) for dealt, way in enumerate(ways)]
    total = sum(weights)
    return [weight / total for weight in weights]
