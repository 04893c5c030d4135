"""The rules of Perudo: a match in progress, and what each move does to it."""

from collections.abc import Sequence
from typing import Self

from arena.games.cards import DECK, Card, Suit
from arena.games.chance import Chance
from arena.games.contract import Result, State, places_by, shared_notice
from arena.games.frozen import quick_constructor
from arena.games.perudo.events import (
    BidMade,
    Challenged,
    Event,
    HandDealt,
    HandsShown,
    LifeGained,
    LifeLost,
    MatchEnded,
    Passed,
    RoundStarted,
)
from arena.games.perudo.moves import (
    CHALLENGE,
    INTERJECT,
    LOWEST_BID,
    PASS,
    SUIT_SIZE,
    Action,
    Bid,
    Challenge,
    InterjectChoices,
    Pass,
    TurnChoices,
    cheapest_bid,
    max_number,
)
from arena.games.perudo.table import DEAL, Hands, Rules, deal
from arena.games.perudo.view import PerudoView

_view = quick_constructor(PerudoView)
_hand_dealt = quick_constructor(HandDealt)
_hands_shown = quick_constructor(HandsShown)
_round_started = quick_constructor(RoundStarted)
_bid_made = quick_constructor(BidMade)
_turn_choices = quick_constructor(TurnChoices)


class PerudoState(State[PerudoView, Action, Event]):
    """A table before its first deal. Fields are replaced, never changed, so copies share them."""

    def __init__(self, rules: Rules, chance: Chance, lives: tuple[int, ...]) -> None:
        super().__init__()
        self.rules = rules
        self.chance = chance
        self.lives = lives
        self.eliminated: tuple[int, ...] = ()
        self.round = 0
        self.hands: Hands = ()
        self.undealt: Sequence[Card] = DECK
        self.bids: tuple[Bid, ...] = ()
        self.bidders: tuple[int, ...] = ()
        self.on_turn = 0
        """Who has the next `turn`. Any other seat that is to move is asked to `interject`."""

    def view(self, seat: int) -> PerudoView:
        playing = self.result is None
        return _view(
            seat=seat,
            round=self.round,
            hand=self.hands[seat],
            lives=self.lives,
            eliminated=self.eliminated,
            bids=self.bids,
            bidders=self.bidders,
            on_turn=self.on_turn if playing else None,
            to_move=self.to_move if playing else None,
        )

    def legal_actions(self) -> TurnChoices | InterjectChoices:
        if self.to_move != self.on_turn:
            return INTERJECT
        to_beat = self.bids[-1] if self.bids else None
        return _turn_choices(to_beat, max_number(sum(self.lives)), self.rules.exact)

    def default_action(self) -> Action:
        if self.to_move != self.on_turn:
            return PASS
        return CHALLENGE if self.bids else LOWEST_BID

    def all_cards(self) -> Sequence[Card]:
        return [*(card for hand in self.hands for card in hand), *self.undealt]

    def scores(self) -> Sequence[float]:
        return self.lives

    def copy(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__ | {"log": []}
        return other

    def objection(self, action: object) -> str | None:
        on_turn = self.to_move == self.on_turn
        if isinstance(action, Pass):
            if not on_turn:
                return None
            duty = f"beat or challenge {self.bids[-1]}" if self.bids else "open with a bid"
            return f"passed, but it is on turn and must {duty}"
        if isinstance(action, Challenge):
            return None if self.bids else "challenged, but it opens the round and must bid"
        if not isinstance(action, Bid):
            return f"played {action!r}, but a move in Perudo is a Bid, a Challenge or a Pass"
        if not on_turn:
            return f"bid {action}, but out of turn it may only challenge or pass"
        return self._objection_to_bid(action)

    def _objection_to_bid(self, bid: Bid) -> str | None:
        dealt = sum(self.lives)
        if bid.exact and not self.rules.exact:
            return f"bid {bid}, but exact bids are off at this table"
        if not 1 <= bid.number <= max_number(dealt):
            reason = f"{dealt} cards were dealt" if dealt < SUIT_SIZE else "a suit has 13 cards"
            return f"bid {bid}, but {reason}, so the number runs from 1 to {max_number(dealt)}"
        if not self.bids or bid.beats(self.bids[-1]):
            return None
        latest = self.bids[-1]
        raises = [higher for suit in Suit if (higher := cheapest_bid(suit, latest, dealt))]
        if not raises:
            return f"bid {bid}, but nothing beats {latest}, so it must challenge"
        lowest = min(raises, key=lambda higher: higher.number)
        return f"bid {bid}, but that does not beat {latest}; the lowest bid that does is {lowest}"

    def _advance(self, action: Action) -> None:
        if isinstance(action, Pass):
            self.log.append(shared_notice(Passed, self.to_move))
            self._ask_after(self.to_move)
        elif isinstance(action, Bid):
            self._bid(action)
        else:
            self._challenge()

    def start_round(self, opener: int) -> None:
        """Shuffle and deal the next round."""
        self.round += 1
        deck, dealt = self.chance.shuffled(DECK, DEAL, self.round), sum(self.lives)
        self.hands, self.undealt = deal(deck, self.lives), deck[dealt:]
        self.bids = self.bidders = ()
        self.to_move = self.on_turn = opener
        self.announce(_round_started(self.round, opener, dealt))
        for seat, hand in enumerate(self.hands):
            if hand:
                self.tell((seat,), _hand_dealt(seat, hand))

    def _bid(self, bid: Bid) -> None:
        bidder = self.to_move
        self.bids += (bid,)
        self.bidders += (bidder,)
        self.announce(_bid_made(bidder, bid))
        self.to_move = self.on_turn = self._living_after(bidder)
        if self.rules.interject:
            self._ask_after(self.on_turn)

    def _ask_after(self, seat: int) -> None:
        """Ask the next seat to interject, or give the turn once the question reaches the bidder."""
        asked = self._living_after(seat)
        self.to_move = self.on_turn if asked == self.bidders[-1] else asked

    def _challenge(self) -> None:
        challenger, bidder, bid = self.to_move, self.bidders[-1], self.bids[-1]
        count = [card.suit for hand in self.hands for card in hand].count(bid.suit)
        self.log.append(shared_notice(Challenged, challenger, bidder, challenger != self.on_turn))
        self.announce(_hands_shown(bid, count, self.hands))
        met = bid.is_met_by(count)
        self._lose_life(challenger if met else bidder)
        if met and bid.exact:
            self.announce(LifeGained(bidder, self._add_lives(bidder, 1)))

        contested = len(self.lives) - len(self.eliminated) > 1
        if contested and self.round < self.rules.max_rounds:
            self.start_round(self._living_after(bidder))
        else:
            self._finish(out_of_rounds=contested)

    def _lose_life(self, seat: int) -> None:
        left = self._add_lives(seat, -1)
        self.log.append(shared_notice(LifeLost, seat, left))
        if not left:
            self.eliminated += (seat,)

    def _add_lives(self, seat: int, change: int) -> int:
        lives = list(self.lives)
        lives[seat] += change
        self.lives = tuple(lives)
        return lives[seat]

    def _finish(self, out_of_rounds: bool) -> None:
        outlasted = {seat: others for others, seat in enumerate(self.eliminated)}
        merits = [(lives, outlasted.get(seat, 0)) for seat, lives in enumerate(self.lives)]
        self.result = Result(places_by(merits), self.lives)
        winners = tuple(seat for seat, place in enumerate(self.result.places) if place == 1)
        self.announce(MatchEnded(winners, out_of_rounds))

    def _living_after(self, seat: int) -> int:
        lives = self.lives
        while True:
            seat = (seat + 1) % len(lives)
            if lives[seat]:
                return seat
