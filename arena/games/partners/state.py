"""A match of Partners in progress: the auction, the call, the tricks and the score."""

from collections.abc import Iterable, Sequence
from typing import Self

from arena.games.cards import JOKER, Card, Suit
from arena.games.chance import Chance
from arena.games.contract import Result, State, shared_notice
from arena.games.frozen import quick_constructor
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
from arena.games.partners.moves import (
    Action,
    AnyChoices,
    Bid,
    BidChoices,
    Call,
    CallChoices,
    Play,
    PlayChoices,
)
from arena.games.partners.objections import bid_objection, call_objection, play_objection
from arena.games.partners.rules import Rules
from arena.games.partners.tricks import best_place, playable
from arena.games.partners.view import PartnersView, Phase, build_view

# Looking a member up on its enum is slow enough to show in a profile.
_BID, _CALL, _PLAY, _OVER = Phase
_play_choices = quick_constructor(PlayChoices)
_bid_choices = quick_constructor(BidChoices)
_bid_made = quick_constructor(BidMade)


class PartnersState(State[PartnersView, Action, Event]):
    """The whole table. Attributes that share a name with a field of PartnersView mean the same.

    Only `hands` and `log` change in place, so views and copies share everything else.
    """

    def __init__(self, rules: Rules, chance: Chance) -> None:
        """Set an empty table; `start_deal` brings the cards."""
        super().__init__()
        self.rules = rules
        self.chance = chance
        self.deal = 0
        self.deals_won = (0,) * rules.players
        self.hands: list[tuple[Card, ...]] = []
        self.last_leader: int | None = None
        self.last_trick: tuple[Card, ...] = ()
        self._clear_table()

    def _clear_table(self) -> None:
        self.phase = _BID
        self.bids: tuple[BidMade, ...] = ()
        self.passed: tuple[int, ...] = ()
        self.declarer: int | None = None
        self.contract: Bid | None = None
        self.called: tuple[Card, ...] = ()
        self.awaited: tuple[Card, ...] = ()
        self.revealed: tuple[int, ...] = ()
        """The seats that have played a called card, lowest first."""
        self.leader = 0
        self.trick: tuple[Card, ...] = ()
        self.suit_led: Suit | None = None
        self.gathered: tuple[Card, ...] = ()
        """The cards of this deal's finished tricks."""
        self.points = self.tricks = (0,) * self.rules.players

    def start_deal(self, hands: Sequence[Iterable[Card]] | None = None) -> None:
        """Begin the next deal, from its shuffle unless the hands are given."""
        self.deal += 1
        players = self.rules.players
        if hands is None:
            pile = self.chance.shuffled(self.rules.deck, "deal", self.deal)
            hands = [pile[seat::players] for seat in range(players)]
        self._clear_table()
        self.hands = [tuple(sorted(hand)) for hand in hands]
        self.to_move = self.leader = (self.deal - 1) % players
        self.announce(DealStarted(self.deal, self.leader))
        for seat, hand in enumerate(self.hands):
            self.tell((seat,), HandDealt(seat, hand))

    def view(self, seat: int) -> PartnersView:
        hand, partners = self.hands[seat], self.revealed
        unaccounted = len(self.awaited)
        for card in self.awaited:
            if card in hand:
                unaccounted -= 1
                partners = _including(partners, seat)
        return build_view(
            seat,
            self.deal,
            self.phase,
            None if self.phase is _OVER else self.to_move,
            hand,
            self.rules.total_points,
            self.bids,
            self.passed,
            self.declarer,
            self.contract,
            self.called,
            self.awaited,
            partners,
            not unaccounted and self._doubles(partners),
            self.leader,
            self.trick,
            self.last_leader,
            self.last_trick,
            self.points,
            self.tricks,
            self.deals_won,
        )

    def legal_actions(self) -> AnyChoices:
        hand = self.hands[self.to_move]
        if self.phase is _PLAY:
            return _play_choices(playable(hand, self.suit_led))
        if self.phase is _BID:
            return self._bid_choices()
        if self.phase is _CALL:
            barred = {JOKER, *hand}
            others = tuple([card for card in self.rules.deck if card not in barred])
            return CallChoices(others, self.rules.calls)
        return PlayChoices(())

    def _bid_choices(self) -> BidChoices:
        to_beat = self.bids[-1].bid if self.bids else None
        may_pass = len(self.passed) < self.rules.players - 1
        return _bid_choices(to_beat, self.rules.total_points, may_pass)

    def default_action(self) -> Action:
        """Pass or bid the least, call the highest cards, and play the cheapest."""
        legal = self.legal_actions()
        if isinstance(legal, BidChoices):
            return legal[0]
        if isinstance(legal, CallChoices):
            return Call(legal.cards[-legal.size :])
        return Play(min(legal.cards, key=self.rules.card_points.__getitem__))

    def objection(self, action: Action) -> str | None:
        if self.phase is _BID:
            return bid_objection(action, self._bid_choices())
        if self.phase is _CALL:
            return call_objection(action, self.hands[self.to_move], self.rules)
        return play_objection(action, self.hands[self.to_move], self.suit_led)

    def all_cards(self) -> list[Card]:
        return [*self.gathered, *self.trick, *(card for hand in self.hands for card in hand)]

    def scores(self) -> tuple[int, ...]:
        return self.deals_won

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = {**self.__dict__, "hands": self.hands.copy(), "log": []}
        return other

    def _advance(self, action: Action) -> None:
        if isinstance(action, Play):
            self._play(action.card)
        elif isinstance(action, Call):
            self._call(action.cards)
        else:
            self._speak(action if isinstance(action, Bid) else None)

    def _speak(self, bid: Bid | None) -> None:
        seat, players = self.to_move, self.rules.players
        if bid is None:
            self.passed += (seat,)
            self.log.append(shared_notice(Passed, seat))
        else:
            made = _bid_made(seat, bid)
            self.bids = (*[other for other in self.bids if other.seat != seat], made)
            self.announce(made)
        if self.bids and len(self.passed) == players - 1:
            self._close_auction()
            return
        self.to_move = (seat + 1) % players
        while self.to_move in self.passed:
            self.to_move = (self.to_move + 1) % players

    def _close_auction(self) -> None:
        winner = self.bids[-1]
        self.to_move = self.declarer = winner.seat
        self.contract = winner.bid
        self.bids = self.passed = self.last_trick = ()
        self.last_leader = None
        self.leader = (winner.seat + 1) % self.rules.players
        self.phase = _CALL
        self.announce(AuctionWon(winner.seat, winner.bid))

    def _call(self, called: tuple[Card, ...]) -> None:
        self.called = self.awaited = called
        self.announce(CardsCalled(self.to_move, called))
        for card in called:
            for seat, hand in enumerate(self.hands):
                if card in hand:
                    self.tell((seat,), PartnerChosen(seat, card))
        self.to_move = self.leader
        self.phase = _PLAY

    def _play(self, card: Card) -> None:
        seat = self.to_move
        hand = self.hands[seat]
        place = hand.index(card)
        self.hands[seat] = hand[:place] + hand[place + 1 :]
        self.trick += (card,)
        self.suit_led = self.suit_led or card.suit
        self.log.append(shared_notice(CardPlayed, seat, card))
        if card in self.awaited:
            self._reveal(seat, card)
        if len(self.trick) < self.rules.players:
            self.to_move = (seat + 1) % self.rules.players
        else:
            self._gather_trick()

    def _reveal(self, seat: int, card: Card) -> None:
        self.awaited = tuple(other for other in self.awaited if other != card)
        self.revealed = _including(self.revealed, seat)
        self.announce(
            PartnerRevealed(seat, card, not self.awaited and self._doubles(self.revealed))
        )

    def _doubles(self, partners: tuple[int, ...]) -> bool:
        """Whether the points count double, if these seats are all the partners there are."""
        return self.rules.double and len(partners) < len(self.called)

    def _gather_trick(self) -> None:
        assert self.contract
        place = best_place(self.trick, self.contract.trump)
        assert place is not None, "there are more seats than jokers"
        winner = (self.leader + place) % self.rules.players
        worth = self.rules.worth(self.trick)
        self.points = _raised(self.points, winner, worth)
        self.tricks = _raised(self.tricks, winner, 1)
        self.gathered += self.trick
        self.last_leader, self.last_trick = self.leader, self.trick
        self.trick, self.suit_led = (), None
        self.to_move = self.leader = winner
        self.log.append(shared_notice(TrickWon, winner, worth))
        if not self.hands[winner]:
            self._score_deal()

    def _score_deal(self) -> None:
        assert self.contract and self.declarer is not None
        side = (self.declarer, *self.revealed)
        doubled = self._doubles(self.revealed)
        points = sum(self.points[seat] for seat in side) * (2 if doubled else 1)
        made = points >= self.contract.points
        self.deals_won = tuple(
            won + ((seat in side) == made) for seat, won in enumerate(self.deals_won)
        )
        self.announce(
            DealEnded(
                self.declarer, self.revealed, self.contract, points, doubled, made, self.deals_won
            )
        )
        if self.deal < self.rules.deals:
            self.start_deal()
        else:
            self.phase = _OVER
            self.result = Result.from_scores(self.deals_won)


def _including(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return seats if seat in seats else tuple(sorted((*seats, seat)))


def _raised(counts: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    raised = list(counts)
    raised[seat] += amount
    return tuple(raised)
