"""Partners: believe the deals that explain the auction, and play each to its last trick."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import hypot
from typing import TypeVar

from lookahead import Lookahead
from playout import Habit, Hand, Playout, by_suit

from arena_sdk import Card, Rank, SampledState, Suit
from arena_sdk.partners import (
    Action,
    Bid,
    BidMade,
    Call,
    CardPlayed,
    DealEnded,
    DealStarted,
    Event,
    PartnersBot,
    PartnersTurn,
    PartnersView,
    Pass,
    Phase,
    Play,
    Rules,
)

M = TypeVar("M", bound=Action)
Deal = SampledState[PartnersView, Action, Event]

ROLLOUTS = 150
ROLLOUTS_FOR_A_BID = 60
SAFE_BID = 0.6
"""A bid of up to this share of the points needs no thought: somebody will top it."""
BLUR = 0.15
"""Over a whole deal, real play strays from a rollout by about this share of the points."""
DECLARERS_EDGE = 0.02
"""Before the play begins, we credit the declarer's side with this share on top of a rollout's."""
CHOICE_OF_CALLS = 4
"""How many of the cards that seem most useful are tried as a call."""


class Notes:
    """What each seat has bid and played in this deal."""

    def __init__(self, players: int) -> None:
        self.suits: dict[int, Suit | None] = {}
        self.played: list[list[Card]] = [[] for _ in range(players)]
        self.first_view: PartnersView | None = None
        """The table when we first chose a card, from where the deal can be gone over later."""


class Layout:
    """One guess at everybody's hands."""

    def __init__(self, state: Deal, view: PartnersView, bot: "PartnersSearch") -> None:
        self.state, self.view, self.rules, self.habits = state, view, bot.rules, bot.habits
        self.hands = [state.view(seat).hand for seat in range(bot.players)]
        self.plausibility = 1.0
        for seat, suit in bot.notes.suits.items():
            if suit and seat != view.seat:
                dealt = [*self.hands[seat], *bot.notes.played[seat]]
                self.plausibility *= fit(view, seat, suit, dealt)

    @cached_property
    def sorted_hands(self) -> list[Hand]:
        return [by_suit(hand) for hand in self.hands]

    def rollout(self, move: Action) -> float:
        """From -1 to 1: how clearly our side wins the deal."""
        view = self.view if isinstance(move, Play) else self.after_the_call(move)
        assert view.contract
        playout, needed = Playout(self.rules, view, self.sorted_hands), view.contract.points - 0.5
        if isinstance(move, Play):
            playout.play(move.card)
        else:
            needed -= DECLARERS_EDGE * view.max_points
        margin = playout.finish(self.habits) - needed
        points_ahead = view.max_points * (len(view.hand) - 1) / self.rules.hand_size
        success = margin / hypot(margin, 0.5 + BLUR * points_ahead)
        return success if view.declaring else -success

    def after_the_call(self, move: Action) -> PartnersView:
        """What we see once we have made this move, all have passed and the declarer has called."""
        state = self.state.copy()
        state.apply(move)
        while (view := state.view(self.view.seat)).phase is not Phase.PLAY:
            if view.phase is Phase.BID:
                state.apply(state.default_action())
            else:
                wanted = worth_calling(self.rules, self.hands[state.to_move], view.trump)
                state.apply(Call(wanted[: self.rules.calls]))
        return view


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
    view_type = PartnersView

    def start(self) -> None:
        self.habits: list[Habit] = [Playout.careful] * self.players
        self.greed = [0] * self.players
        """By seat, how many more of its cards the greedy habit foretold than the careful one."""

    def act(self, turn: PartnersTurn) -> Action:
        for event in turn.new_events:
            match event:
                case DealStarted():
                    self.notes = Notes(self.players)
                case BidMade(seat, bid):
                    self.notes.suits[seat] = bid.trump
                case CardPlayed(seat, card):
                    self.notes.played[seat].append(card)
                case DealEnded():
                    self.learn()
        return super().act(turn)

    def learn(self) -> None:
        """Go over the deal, now that every hand is known, to see which habit fits each seat."""
        view = self.notes.first_view
        if view is None:
            return
        to_come = [cards[sum(view.tricks) :] for cards in self.notes.played]
        for place in range(len(view.trick)):
            del to_come[(view.leader + place) % self.players][0]
        playout = Playout(self.rules, view, [by_suit(cards) for cards in to_come])
        while cards := to_come[playout.seat]:
            card = cards.pop(0)
            self.greed[playout.seat] += (card == playout.greedy()) - (card == playout.careful())
            playout.play(card)
        for seat, greed in enumerate(self.greed):
            if seat != self.seat:
                self.habits[seat] = Playout.greedy if greed > 0 else Playout.careful

    def best(self, turn: PartnersTurn, moves: Sequence[M], rollouts: int = ROLLOUTS) -> M:
        lookahead = Lookahead(self, turn, lambda state: Layout(state, turn.view, self), rollouts)
        return lookahead.best(moves)

    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Passing often wins too, as a defender or a partner, so both ways are played out."""
        view = turn.view
        trump = max(Suit, key=lambda suit: sum(20 + c.rank for c in view.hand if c.suit is suit))
        bid, high = view.cheapest_bid(trump), view.high_bid
        if bid is None:
            return Pass()
        if high is None or bid.points <= SAFE_BID * view.max_points:
            return bid
        if high.trump and Card.of(Rank.ACE, high.trump) in view.hand:
            return Pass()  # The high bidder will call our ace, so keep the contract low.
        moves: list[Bid | Pass] = [Pass(), bid]
        return self.best(turn, moves, ROLLOUTS_FOR_A_BID)

    def choose_call(self, turn: PartnersTurn) -> Call:
        calls = self.rules.calls
        wanted = worth_calling(self.rules, turn.view.hand, turn.view.trump)[:CHOICE_OF_CALLS]
        return self.best(turn, [Call(cards) for cards in combinations(wanted, calls)])

    def choose_play(self, turn: PartnersTurn) -> Play:
        """Of cards that would do much the same, try only one."""
        view, points = turn.view, self.rules.card_points
        self.notes.first_view = self.notes.first_view or view
        kinds: dict[object, Play] = {}
        for card in (super().choose_play(turn).card, *view.playable):
            kind = card.suit, points[card], view.would_win(card), max(card.rank, Rank.TEN)
            kinds.setdefault(kind, Play(card))
        return self.best(turn, list(kinds.values()))
