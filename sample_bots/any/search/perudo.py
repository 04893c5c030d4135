"""Perudo: believe the deals that explain the bidding, and play each to the end of the round."""

from functools import lru_cache
from math import comb, exp
from typing import NamedTuple

from lookahead import Lookahead

from arena_sdk import Card, SampledState, Suit
from arena_sdk.perudo import (
    Action,
    Bid,
    BidMade,
    Challenge,
    Event,
    HandsShown,
    Pass,
    PerudoBot,
    PerudoTurn,
    PerudoView,
)

ROLLOUTS = 900
SAFE = 0.75
"""A sensible player bids as high as these odds allow."""
NERVE = 0.1
"""A sensible player would rather raise than challenge, by this much."""
PREFERENCE = (2.8, 0.8, 0.25, 0.15)
"""How much likelier than by chance they bid their best suit, their second best, and so on."""
UNLIKELY = 0.2
"""A rollout stops once the bidding is less likely than this to go on."""

Shape = tuple[int, ...]
"""How many cards of each suit a hand has, indexed by suit."""

SUITS, PASS = tuple(Suit), Pass()


def shape_of(hand: tuple[Card, ...]) -> Shape:
    suits = [card.suit for card in hand]
    return (0, *map(suits.count, SUITS))


@lru_cache(maxsize=10_000)
def chance(number: int, held: int, size: int, dealt: int) -> float:
    """The odds of `number` or more of a suit, to a player who has `held` among `size` cards."""
    unseen, left = dealt - size, 13 - held
    enough = range(max(0, number - held), min(left, unseen) + 1)
    ways = sum(comb(left, hits) * comb(52 - size - left, unseen - hits) for hits in enough)
    return ways / comb(52 - size, unseen)


class Instinct(NamedTuple):
    """What a sensible player does on turn."""

    doubt: float
    """The chance of a challenge."""
    bids: tuple[Bid, ...]
    """The bid that they would make in each suit, their favourite first."""


@lru_cache(maxsize=100_000)
def instinct(shape: Shape, dealt: int, latest: Bid | None) -> Instinct:
    """Our model of every player: raise in the safest suit, or challenge if that is safer."""

    def odds(number: int, suit: Suit) -> float:
        return chance(number, shape[suit], sum(shape), dealt)

    raises = [(latest.number + (suit <= latest.suit) if latest else 1, suit) for suit in SUITS]
    raises = [(number, suit) for number, suit in raises if number <= min(13, dealt)]
    if not raises:
        return Instinct(1.0, ())
    raises.sort(key=lambda cheapest: -odds(*cheapest))
    bids = []
    for number, suit in raises:
        while odds(number + 1, suit) > SAFE:
            number += 1
        bids.append(Bid(number, suit))
    if latest is None:
        return Instinct(0.0, tuple(bids))
    true = odds(latest.number, latest.suit) - latest.exact * odds(latest.number + 1, latest.suit)
    temptation = 1 - true - odds(*raises[0]) - NERVE
    return Instinct(1 / (1 + exp(-10 * temptation)), tuple(bids))


@lru_cache(maxsize=100_000)
def fit(bid: Bid, shape: Shape, dealt: int, latest: Bid | None) -> float:
    """How much likelier this bid is from a sensible player with this hand than from a bluffer."""
    doubt, bids = instinct(shape, dealt, latest)
    place = [other.suit for other in bids].index(bid.suit)
    return PREFERENCE[place] * (1.3 - doubt) * 0.35 ** abs(bid.number - bids[place].number)


class Round:
    """One guess at everybody's hands."""

    def __init__(
        self, state: SampledState[PerudoView, Action, Event], view: PerudoView, trust: list[float]
    ) -> None:
        self.state, self.me, self.dealt = state, view.seat, sum(view.lives)
        self.latest, self.bidder = view.bid, view.bidders[-1] if view.bidders else None
        self.shapes = [shape_of(state.view(seat).hand) for seat in range(len(view.lives))]
        self.counts = [sum(held) for held in zip(*self.shapes, strict=True)]
        self.share = 1 / (len(view.lives) - len(view.eliminated) - 1)
        """What another's life is worth to us, against one of our own."""
        self.plausibility = 1.0
        for seat, bid, before in zip(view.bidders, view.bids, (None, *view.bids), strict=False):
            if seat != self.me:
                sense = fit(bid, self.shapes[seat], self.dealt, before)
                self.plausibility *= trust[seat] * sense + 1 - trust[seat]

    def rollout(self, move: Bid | Challenge) -> float:
        """Let the bidding run on, and count each showdown by the chance that it comes to it."""
        if isinstance(move, Challenge):
            assert self.latest and self.bidder is not None
            return self.showdown(self.latest, self.bidder, self.me)
        state, value, undecided = self.state.copy(), 0.0, 1.0
        while True:
            bidder = state.to_move
            state.apply(move)
            while isinstance(state.default_action(), Pass):
                state.apply(PASS)
            doubt, raises = instinct(self.shapes[state.to_move], self.dealt, move)
            outcome = self.showdown(move, bidder, state.to_move)
            if undecided * (1 - doubt) < UNLIKELY:
                return value + undecided * outcome
            value += undecided * doubt * outcome
            undecided *= 1 - doubt
            move = raises[0]

    def showdown(self, bid: Bid, bidder: int, challenger: int) -> float:
        """The lives that we gain on the others."""
        met = bid.is_met_by(self.counts[bid.suit])
        value = -1.0 if (challenger if met else bidder) == self.me else self.share
        if met and bid.exact:
            value += 1.0 if bidder == self.me else -self.share
        return value


class PerudoSearch(PerudoBot):
    """It never challenges out of turn: passing risks nothing, and someone else will lose a life."""

    def start(self) -> None:
        self.bids: list[BidMade] = []
        """This round's."""
        self.made_sense = [[0.7, 0.7] for _ in range(self.players)]
        """By seat, from 0 to 1 for each bid that a showdown has let us check, after two guesses."""

    def act(self, turn: PerudoTurn) -> Action:
        for event in turn.new_events:
            if isinstance(event, BidMade):
                self.bids.append(event)
            elif isinstance(event, HandsShown):
                self.learn(event.hands)
        return super().act(turn)

    def trust(self, seat: int) -> float:
        """The share of a seat's bids that tell of its hand."""
        return sum(self.made_sense[seat]) / len(self.made_sense[seat])

    def learn(self, hands: tuple[tuple[Card, ...], ...]) -> None:
        """Set the round's bids against the hands, to find out who bluffs."""
        dealt, before = sum(map(len, hands)), None
        for made in self.bids:
            trust = self.trust(made.seat)
            sense = trust * fit(made.bid, shape_of(hands[made.seat]), dealt, before)
            self.made_sense[made.seat].append(sense / (sense + 1 - trust))
            before = made.bid
        self.bids.clear()

    def choose_turn(self, turn: PerudoTurn) -> Bid | Challenge:
        view, trust = turn.view, [self.trust(seat) for seat in range(self.players)]
        lookahead = Lookahead(self, turn, lambda state: Round(state, view, trust), ROLLOUTS)
        return lookahead.best(self.candidates(view))

    def candidates(self, view: PerudoView) -> list[Bid | Challenge]:
        """Our instinct first, then the other bids that are neither timid nor absurd."""
        shape, dealt = shape_of(view.hand), sum(view.lives)
        doubt, bids = instinct(shape, dealt, view.bid)
        spoken = {bid.suit for bid in view.bids}
        plain = [bid for place, bid in enumerate(bids) if place < 2 or bid.suit in spoken]
        moves: list[Bid | Challenge] = [*plain]
        for bid in plain:
            if chance(bid.number + 1, shape[bid.suit], len(view.hand), dealt) > 0.35:
                moves.append(Bid(bid.number + 1, bid.suit))
            if self.options["exact"] and (doubt > 0.2 or view.unseen < 8):
                moves.append(Bid(bid.number, bid.suit, exact=True))
        if doubt > 0.01:
            moves.insert(0 if doubt > 0.5 else len(moves), Challenge())
        return moves
