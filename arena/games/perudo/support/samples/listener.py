"""Reads the other players' bids: whoever bids a suit probably holds some of it.

It counts the ways in which a suit could lie round the table, and weights each way by how well it
explains the bidding. With no bids to read, that gives the same odds as the actuary's.
"""

from functools import cache, lru_cache
from math import comb
from operator import mul

from arena_sdk import Suit
from arena_sdk.perudo import Bid, Challenge, Pass, PerudoBot, PerudoTurn, PerudoView

SUITS = tuple(Suit)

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
        raises = [bid for suit in SUITS if (bid := view.cheapest_bid(suit))]
        if not raises:
            return Challenge()
        chances = [chance(view, bid) for bid in raises]
        safest = max(chances)
        if view.bid and 1 - chance(view, view.bid) > safest + NERVE:
            return Challenge()

        best = raises[chances.index(safest)]
        while safest > SAFE and chance(view, higher := Bid(best.number + 1, best.suit)) > SAFE:
            best = higher
        return best

    def choose_interject(self, turn: PerudoTurn) -> Challenge | Pass:
        view = turn.view
        return Challenge() if chance(view, view.bids[-1]) < INTERJECT_BELOW else Pass()


def chance(view: PerudoView, bid: Bid) -> float:
    """The probability that a bid is true, given our hand and this round's bidding."""
    suit, lives = bid.suit, view.lives
    bid_it: dict[int, bool] = {}  # For each seat that has spoken, whether it has bid this suit.
    for seat, made in zip(view.bidders, view.bids, strict=True):
        bid_it[seat] = made.suit is suit or bid_it.get(seat, False)
    bid_it.pop(view.seat, None)
    keen = averse = 0
    for seat, did in bid_it.items():
        if did:
            keen += lives[seat]
        else:
            averse += lives[seat]

    held, dealt = view.held(suit), sum(lives)
    silent = dealt - lives[view.seat] - keen - averse
    odds = suit_odds(13 - held, keen, averse, silent, 52 - dealt)
    needed = bid.number - held
    if bid.exact:
        return odds[needed] if 0 <= needed < len(odds) else 0.0
    return sum(odds[needed:] if needed > 0 else odds)


@lru_cache(maxsize=10_000)
def suit_odds(missing: int, keen: int, averse: int, silent: int, undealt: int) -> list[float]:
    """The probability that the others hold none of a suit's `missing` cards, one, and so on.

    The other arguments count the cards in the hands of players who bid the suit, who bid only
    other suits and who have not bid, and in the rest of the deck.
    """
    weights = list(map(mul, ways_in_hands(keen, averse, silent), ways_in_deck(missing, undealt)))
    total = sum(weights)
    return [weight / total for weight in weights]


@cache
def ways_in_hands(keen: int, averse: int, silent: int) -> list[float]:
    """The weighted ways for these cards to include none of a suit, one, and so on up to 13.

    It adds one card to the answer for one card fewer, which is most often in the cache.
    """
    if silent:
        tell, ways = 1.0, ways_in_hands(keen, averse, silent - 1)
    elif averse:
        tell, ways = TELL_IF_AVOIDED, ways_in_hands(keen, averse - 1, 0)
    elif keen:
        tell, ways = TELL_IF_BID, ways_in_hands(keen - 1, 0, 0)
    else:
        return [1.0] + [0.0] * 13
    return [1.0] + [ways[count] + tell * ways[count - 1] for count in range(1, 14)]


@cache
def ways_in_deck(missing: int, undealt: int) -> list[float]:
    """The ways for the deck to hold all of a suit's `missing` cards, all but one, and so on."""
    return [float(comb(undealt, missing - dealt)) for dealt in range(missing + 1)]
