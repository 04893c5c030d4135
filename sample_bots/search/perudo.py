"""Perudo: believe the deals that explain the bidding, and play each to the end of the round."""

from collections.abc import Sequence

from lookahead import Lookahead
from styles import (
    Bidding,
    Move,
    Reputation,
    Spot,
    Style,
    chances,
    instinct,
    likelihood,
    shape_of,
    spot_of,
)

from arena_sdk import Card, SampledState
from arena_sdk.perudo import (
    Action,
    Bid,
    BidMade,
    Challenge,
    Challenged,
    Event,
    HandsShown,
    PerudoBot,
    PerudoTurn,
    PerudoView,
)

ROLLOUTS = 600
OWN_STYLE = Style(nerve=0.1, heed=1, caution=0.75, bluffing=0)
"""Our first guess at a move, and how we play later in a rollout."""
UNLIKELY = 0.1
"""A rollout stops once the bidding is less likely than this to go on."""
WORTH_TRYING = 0.2
"""A bid is a candidate only if the odds that it is true are above this."""


def standing(me: int, lives: Sequence[int]) -> float:
    """About how many of the other seats we will outlast."""
    mine = lives[me] ** 1.5
    others = [*lives[:me], *lives[me + 1 :]]
    return sum(mine / (mine + theirs**1.5) if theirs else 1 for theirs in others)


class Table:
    """What is the same in every guess at the hands: the players, their bids and the stakes."""

    def __init__(self, view: PerudoView, styles: Sequence[Style]) -> None:
        self.me, self.lives, self.styles = view.seat, view.lives, styles
        living = [seat for seat, lives in enumerate(view.lives) if lives]
        self.next_seat = dict(zip(living, living[1:] + living[:1], strict=True))
        own_life = -self.change(self.me, -1)
        self.loss = {seat: self.change(seat, -1) / own_life for seat in living}
        """What it is worth to us that a seat loses a life: -1 for our own."""
        self.gain = {seat: self.change(seat, +1) / own_life for seat in living}
        bidding = tuple(zip(view.bidders, view.bids, strict=True))
        self.now = Moment(self, bidding, self.me)
        self.clues = [
            (seat, bid, spot_of(seat, view.lives, bidding[:earlier]))
            for earlier, (seat, bid) in enumerate(bidding)
            if seat != self.me
        ]

    def change(self, seat: int, by: int) -> float:
        lives = list(self.lives)
        lives[seat] += by
        return standing(self.me, lives) - standing(self.me, self.lives)


class Moment:
    """A seat on turn after some bids. Many rollouts pass through it, so it is built only once."""

    def __init__(self, table: Table, bidding: Bidding, seat: int) -> None:
        self.bidding, self.seat = bidding, seat
        self.spot = spot_of(seat, table.lives, bidding)
        self.sequels: dict[Bid, Moment] = {}

    def after(self, bid: Bid, table: Table) -> "Moment":
        if bid not in self.sequels:
            bidding = (*self.bidding, (self.seat, bid))
            self.sequels[bid] = Moment(table, bidding, table.next_seat[self.seat])
        return self.sequels[bid]


class Round:
    """One guess at everybody's hands."""

    def __init__(self, state: SampledState[PerudoView, Action, Event], table: Table) -> None:
        self.table = table
        self.shapes = {seat: shape_of(state.view(seat).hand) for seat in table.next_seat}
        self.counts = [sum(held) for held in zip(*self.shapes.values(), strict=True)]
        self.plausibility = 1.0
        for seat, bid, spot in table.clues:
            self.plausibility *= likelihood(bid, table.styles[seat], self.shapes[seat], spot)

    def rollout(self, move: Move) -> float:
        """Let the bidding run on, and count each showdown by the chance that it comes to it."""
        table, moment = self.table, self.table.now
        if isinstance(move, Challenge):
            return self.showdown(moment)
        value, undecided = 0.0, 1.0
        while True:
            moment = moment.after(move, table)
            doubt, bids = instinct(table.styles[moment.seat], self.shapes[moment.seat], moment.spot)
            outcome = self.showdown(moment)
            if undecided * (1 - doubt) < UNLIKELY:
                return value + undecided * outcome
            value += undecided * doubt * outcome
            undecided *= 1 - doubt
            move = bids[0]

    def showdown(self, moment: Moment) -> float:
        """What it is worth to us if the seat on turn challenges."""
        bidder, bid = moment.bidding[-1]
        if not bid.is_met_by(self.counts[bid.suit]):
            return self.table.loss[bidder]
        return self.table.loss[moment.seat] + bid.exact * self.table.gain[bidder]


class PerudoSearch(PerudoBot):
    """It never challenges out of turn: passing risks nothing, and someone else will lose a life."""

    view_type = PerudoView

    def start(self) -> None:
        self.reputations = [Reputation() for _ in range(self.players)]
        self.bidding: Bidding = ()
        self.moves: list[tuple[int, Move, Bidding]] = []
        """What each seat has done on turn in this round, and after which bids."""

    def act(self, turn: PerudoTurn) -> Action:
        for event in turn.new_events:
            match event:
                case BidMade(seat, bid):
                    self.moves.append((seat, bid, self.bidding))
                    self.bidding += ((seat, bid),)
                case Challenged(seat, out_of_turn=False):
                    self.moves.append((seat, Challenge(), self.bidding))
                case HandsShown(hands=hands):
                    self.learn(hands)
        return super().act(turn)

    def learn(self, hands: Sequence[Sequence[Card]]) -> None:
        """Set the round's moves against the hands, to find out each seat's style."""
        lives = [len(hand) for hand in hands]
        for seat, move, bidding in self.moves:
            if seat != self.seat:
                spot = spot_of(seat, lives, bidding)
                self.reputations[seat].note(move, shape_of(hands[seat]), spot)
        self.bidding, self.moves = (), []

    def choose_turn(self, turn: PerudoTurn) -> Move:
        styles = [reputation.style() for reputation in self.reputations]
        styles[self.seat] = OWN_STYLE
        table = Table(turn.view, styles)
        lookahead = Lookahead(self, turn, lambda state: Round(state, table), ROLLOUTS)
        return lookahead.best(self.candidates(turn.view, table.now.spot))

    def candidates(self, view: PerudoView, spot: Spot) -> list[Move]:
        """Our instinct first, then the other bids that are neither timid nor absurd."""
        shape = shape_of(view.hand)
        doubt, bids = instinct(OWN_STYLE, shape, spot)
        moves: list[Move] = [Challenge() if doubt > 0.5 else bids[0], *bids[:1]]
        for usual in bids:
            suit = usual.suit
            odds = chances(shape[suit], len(view.hand), spot.dealt, spot.backing[suit])
            for number in range(max(1, usual.number - 1), min(13, usual.number + 2) + 1):
                if not Bid(number, suit).beats(view.bid):
                    continue
                if odds[number] > WORTH_TRYING:
                    moves.append(Bid(number, suit))
                if self.options["exact"] and odds[number] - odds[number + 1] > WORTH_TRYING:
                    moves.append(Bid(number, suit, exact=True))
        return list(dict.fromkeys([*moves, Challenge()] if view.bid else moves))
