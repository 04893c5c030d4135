"""A model of a Perudo player, with a few traits that the showdowns reveal."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import comb, exp
from typing import NamedTuple

from arena_sdk import Card, Suit
from arena_sdk.perudo import Bid, Challenge

SUITS = tuple(Suit)
BIDS = {suit: [Bid(number, suit) for number in range(14)] for suit in SUITS}
RESOLVE = 16
"""How sharply a player turns from raising to challenging as the odds shift."""
PREFERENCE = (0.9, 0.06, 0.025, 0.015)
"""Unless they bluff, how often they bid their safest suit, their second safest, and so on."""
STRAY = 0.15
"""Each step away from the number that we expect of them makes a bid this many times as likely."""
SURPRISE = 0.02
"""Added to chances that could be 0, since a real player may do anything."""

Move = Bid | Challenge
Bidding = tuple[tuple[int, Bid], ...]
"""A round's bids so far, each with its bidder."""
Shape = tuple[int, ...]
"""How many cards of each suit a hand has, indexed by suit."""


def shape_of(hand: Sequence[Card]) -> Shape:
    shape = [0] * 5
    for card in hand:
        shape[card.suit or 0] += 1
    return tuple(shape)


class Spot(NamedTuple):
    """What a player on turn knows, apart from their hand."""

    dealt: int
    latest: Bid | None
    backing: Shape
    """By suit, how many cards are in the hands of the others who have bid it."""


def spot_of(seat: int, lives: Sequence[int], bidding: Bidding) -> Spot:
    backing = [0] * 5
    for bidder, suit in {(bidder, bid.suit) for bidder, bid in bidding if bidder != seat}:
        backing[suit] += lives[bidder]
    return Spot(sum(lives), bidding[-1][1] if bidding else None, tuple(backing))


@lru_cache(maxsize=20_000)
def chances(held: int, size: int, dealt: int, backing: float) -> list[float]:
    """By number, the odds of at least so many of a suit, to one who has `held` in `size` cards.

    The more `backing` the suit has, the more weight goes to the deals in which it is plentiful.
    """
    unseen, left = dealt - size, 13 - held
    tilt = 1 + backing / unseen
    ways = [0.0] * 15
    for hits in range(min(left, unseen) + 1):
        ways[held + hits] = comb(left, hits) * comb(52 - size - left, unseen - hits) * tilt**hits
    tails = list(accumulate(reversed(ways)))[::-1]
    return [tail / tails[0] for tail in tails]


class Instinct(NamedTuple):
    """What a player does on turn."""

    doubt: float
    """The chance of a challenge."""
    bids: tuple[Bid, ...]
    """The bid that they would make in each suit, the safest suit first."""


class Style(NamedTuple):
    """A player raises in the safest suit, or challenges if that is safer. These are the details."""

    nerve: float
    """How much they would rather raise than challenge."""
    heed: float
    """How far they believe that whoever bids a suit holds it."""
    caution: float
    """They bid as high as these odds allow."""
    bluffing: float
    """The share of their bids that are in any suit at all."""


@lru_cache(maxsize=20_000)
def instinct(style: Style, shape: Shape, spot: Spot) -> Instinct:
    dealt, latest, backing = spot
    size, raises, believed = sum(shape), [], 1.0
    for suit in SUITS:
        odds = chances(shape[suit], size, dealt, style.heed * backing[suit])
        if latest and suit is latest.suit:
            believed = odds[latest.number] - latest.exact * odds[latest.number + 1]
        number = latest.number + (suit <= latest.suit) if latest else 1
        if number <= min(13, dealt):
            risk = 1 - odds[number]
            while odds[number + 1] > style.caution:
                number += 1
            raises.append((risk, suit, number))
    if not raises:
        return Instinct(1.0, ())
    raises.sort()
    temptation = raises[0][0] - believed - style.nerve
    doubt = 1 / (1 + exp(-RESOLVE * temptation)) if latest else 0.0
    return Instinct(doubt, tuple([BIDS[suit][number] for _, suit, number in raises]))


@lru_cache(maxsize=20_000)
def likelihood(move: Move, style: Style, shape: Shape, spot: Spot) -> float:
    """Roughly, the chance that a player of this style makes this move with this hand."""
    doubt, bids = instinct(style, shape, spot)
    if isinstance(move, Challenge):
        return SURPRISE + doubt
    place = [bid.suit for bid in bids].index(move.suit)
    of_suit = (1 - style.bluffing) * PREFERENCE[place] + style.bluffing / 4
    of_number = SURPRISE + STRAY ** abs(move.number - bids[place].number)
    return (SURPRISE + 1 - doubt) * of_suit * of_number


STYLES = [
    Style(nerve, heed, caution, bluffing)
    for nerve in (0, 0.2, 0.5)
    for heed in (0, 1)
    for caution in (0.65, 0.8, 1)
    for bluffing in (0, 0.7)
]


class Reputation:
    """How well each of the STYLES explains what one seat has done."""

    def __init__(self) -> None:
        self.weights = dict.fromkeys(STYLES, 1 / len(STYLES))

    def note(self, move: Move, shape: Shape, spot: Spot) -> None:
        """Bayes' rule, for a move whose hand has since been shown."""
        fits = {s: weight * likelihood(move, s, shape, spot) for s, weight in self.weights.items()}
        total = sum(fits.values())
        self.weights = {style: fit / total for style, fit in fits.items()}

    def style(self) -> Style:
        """The weighted average, rounded so that the caches meet the same styles again."""
        shares = [[weight * trait for trait in style] for style, weight in self.weights.items()]
        return Style(*(round(20 * sum(trait)) / 20 for trait in zip(*shares, strict=True)))
