"""Partners: believe the deals that explain the auction, and play each to its last trick."""

from collections.abc import Sequence
from itertools import combinations
from math import tanh
from typing import TypeVar

from lookahead import Lookahead
from open_hands import Deal, OpenHands

from arena_sdk import Card, Rank, Suit
from arena_sdk.partners import (
    Action,
    Bid,
    BidMade,
    Call,
    CardPlayed,
    DealEnded,
    DealStarted,
    PartnersBot,
    PartnersTurn,
    PartnersView,
    Pass,
    Phase,
    Play,
    Rules,
)

M = TypeVar("M", bound=Action)

ROLLOUTS = 150
SAFE_BID = 0.57
"""A bid of up to this share of the points needs no thought: somebody will top it."""
BLUR = 0.15
"""Over a whole deal, real play strays from a rollout by about this share of the points."""
FLATTERY = 0.025
"""And open hands flatter the declarer's side by about this share."""


class Notes:
    """What each seat has bid and played in this deal."""

    def __init__(self, players: int) -> None:
        self.suits: dict[int, Suit | None] = {}
        self.played: list[list[Card]] = [[] for _ in range(players)]


class Layout:
    """One guess at everybody's hands."""

    def __init__(self, state: Deal, view: PartnersView, rules: Rules, notes: Notes) -> None:
        self.state, self.me, self.rules = state, view.seat, rules
        self.hands = [state.view(seat).hand for seat in range(rules.players)]
        self.ahead = view.max_points * (len(view.hand) - 1) / rules.hand_size
        """About how many points lie beyond this trick."""
        self.plausibility = 1.0
        for seat, suit in notes.suits.items():
            if suit and seat != self.me:
                self.plausibility *= fit(view, seat, suit, [*self.hands[seat], *notes.played[seat]])

    def rollout(self, move: Action) -> float:
        """From -1 to 1: how clearly our side wins the deal."""
        state = self.state.copy()
        if not isinstance(move, Play):
            state.apply(move)
        while (view := state.view(self.me)).phase is not Phase.PLAY:
            if view.phase is Phase.BID:
                state.apply(state.default_action())  # Everyone else passes.
            else:
                wanted = worth_calling(self.rules, self.hands[state.to_move], view.trump)
                state.apply(Call(wanted[: self.rules.calls]))
        first = move.card if isinstance(move, Play) else None
        OpenHands(self.rules, state, self.hands, view).play_out(first)
        end = next(e for e in reversed(state.events(self.me)) if isinstance(e, DealEnded))
        margin = end.points - end.contract.points + 0.5 - FLATTERY * self.ahead
        return tanh((margin if view.declaring else -margin) / (0.5 + BLUR * self.ahead))


def fit(view: PartnersView, seat: int, suit: Suit, dealt: list[Card]) -> float:
    """How well a hand explains that its seat bid this suit."""
    suits = [card.suit for card in dealt]
    length = suits.count(suit)
    shortfall = min(2, max(map(suits.count, Suit)) - length)  # Most bid their longest suit.
    if seat != (view.bids[-1].seat if view.bids else view.declarer):
        return 0.4**shortfall
    # A declarer who lacked the ace of trumps would have called it.
    odd_call = view.called and Card.of(Rank.ACE, suit) not in (*dealt, *view.called)
    return 0.1**shortfall * 1.3**length * (0.1 if odd_call else 1)


def worth_calling(rules: Rules, hand: tuple[Card, ...], trump: Suit | None) -> list[Card]:
    """The cards that a hand could call, the most useful first."""
    others = [card for card in rules.deck if card.suit and card not in hand]
    return sorted(others, key=lambda card: card.rank + 2.5 * (card.suit is trump), reverse=True)


class PartnersSearch(PartnersBot):
    def act(self, turn: PartnersTurn) -> Action:
        for event in turn.new_events:
            match event:
                case DealStarted():
                    self.notes = Notes(self.players)
                case BidMade(seat, bid):
                    self.notes.suits[seat] = bid.trump
                case CardPlayed(seat, card):
                    self.notes.played[seat].append(card)
        return super().act(turn)

    def best(self, turn: PartnersTurn, moves: Sequence[M]) -> M:
        def imagine(state: Deal) -> Layout:
            return Layout(state, turn.view, self.rules, self.notes)

        return Lookahead(self, turn, imagine, ROLLOUTS).best(moves)

    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Passing often wins too, as a defender or a partner, so both ways are played out."""
        view = turn.view
        trump = max(Suit, key=lambda suit: sum(20 + c.rank for c in view.hand if c.suit is suit))
        bid = view.cheapest_bid(trump)
        if bid and (view.high_bid is None or bid.points <= SAFE_BID * view.max_points):
            return bid
        moves: list[Bid | Pass] = [Pass(), bid] if bid else [Pass()]
        return self.best(turn, moves)

    def choose_call(self, turn: PartnersTurn) -> Call:
        calls = self.rules.calls
        wanted = worth_calling(self.rules, turn.view.hand, turn.view.trump)[: calls + 1]
        return self.best(turn, [Call(cards) for cards in combinations(wanted, calls)])

    def choose_play(self, turn: PartnersTurn) -> Play:
        """Of cards that would do much the same, try only one."""
        view, points = turn.view, self.rules.card_points
        kinds: dict[object, Play] = {}
        for card in (super().choose_play(turn).card, *view.playable):
            kind = card.suit, points[card], view.would_win(card), max(card.rank, Rank.NINE)
            kinds.setdefault(kind, Play(card))
        return self.best(turn, list(kinds.values()))
