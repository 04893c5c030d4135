"""A quick way to play out a deal of Partners when every hand can be seen."""

from bisect import bisect
from collections.abc import Sequence

from arena_sdk import DECK, JOKER, Card, SampledState, Suit
from arena_sdk.partners import Action, Event, PartnersView, Play, Rules

Deal = SampledState[PartnersView, Action, Event]

PLAYS = {card: Play(card) for card in (*DECK, JOKER)}
SUITS = tuple(Suit)
JOKERS = 0
"""Where a hand keeps its jokers, next to the suits 1 to 4."""
RUFF = 1024
"""A card's power in a trick: its code if it follows suit, this much more for a trump, or else 0."""


class OpenHands:
    """The hands of a sampled state, sorted by suit, and rules of thumb for playing them.

    A search spends most of its time here, so it keeps its own lists instead of asking for views.
    """

    def __init__(
        self, rules: Rules, state: Deal, hands: Sequence[Sequence[Card]], view: PartnersView
    ) -> None:
        """`view` is any seat's view of the state, once the cards have been called."""
        self.state, self.players, self.points = state, rules.players, rules.card_points
        self.trump = view.trump
        self.hands: list[list[list[Card]]] = [[[], [], [], [], []] for _ in hands]
        for suits, hand in zip(self.hands, hands, strict=True):
            for card in hand:
                suits[card.suit or JOKERS].append(card)
        self.declaring = [
            seat in (view.declarer, *view.partners) or any(card in hand for card in view.awaited)
            for seat, hand in enumerate(hands)
        ]
        self.cards_left = sum(map(len, hands))
        self.led, self.waiting = view.suit_led, self.players - len(view.trick)
        self.winner = view.winning_seat or 0
        self.best = max((self.power(card) for card in view.trick), default=0)

    def play_out(self, first: Card | None) -> None:
        """Play to the end of the deal, beginning with this card if one is given."""
        state = self.state
        for _ in range(self.cards_left):
            seat = state.to_move
            card = first or (self.follow(seat, self.led) if self.led else self.lead(seat))
            first = None
            state.apply(PLAYS[card])
            self.hands[seat][card.suit or JOKERS].remove(card)
            self.led, self.waiting = self.led or card.suit, self.waiting - 1
            if not self.waiting:
                self.led, self.waiting, self.best = None, self.players, 0
            elif (power := self.power(card)) > self.best:
                self.winner, self.best = seat, power

    def power(self, card: Card) -> int:
        if not card.suit or card.suit not in (self.led, self.trump):
            return 0
        return card if card.suit is self.led else RUFF | card

    def to_come(self, seat: int, led: Suit) -> tuple[int, int]:
        """The most power that a friend, and that a foe, can still bring to the trick."""
        friend = foe = 0
        for step in range(1, self.waiting):
            other = (seat + step) % self.players
            hand = self.hands[other]
            if hand[led]:
                power: int = hand[led][-1]
            elif self.trump and hand[self.trump]:
                power = RUFF | hand[self.trump][-1]
            else:
                continue
            if self.declaring[other] is self.declaring[seat]:
                if power > friend:
                    friend = power
            elif power > foe:
                foe = power
        return friend, foe

    def follow(self, seat: int, led: Suit) -> Card:
        """Feed a trick that our side will take, or else take it cheaply, or else starve it."""
        hand = self.hands[seat]
        cards = hand[led]
        if len(cards) == 1:
            return cards[0]
        friend, foe = self.to_come(seat, led)
        if self.declaring[self.winner] is self.declaring[seat]:
            friend = max(friend, self.best)
        else:
            foe = max(foe, self.best)
        if friend > foe:
            return self.gift(seat, cards or self.spare(hand))
        if cards:
            winners = cards[bisect(cards, foe) :]
        else:
            winners = [card for card in hand[self.trump] if RUFF | card > foe] if self.trump else []
        if winners:
            return self.gift(seat, winners)
        return min(cards or self.spare(hand), key=self.points.__getitem__)

    def spare(self, hand: list[list[Card]]) -> list[Card]:
        """What a hand can throw when it cannot follow suit: trumps only if it has nothing else."""
        cards = [card for suit, held in enumerate(hand) if suit != self.trump for card in held]
        return sorted(cards) or hand[self.trump or JOKERS]

    def gift(self, seat: int, cards: list[Card]) -> Card:
        """The first card, or a richer one that a foe might capture if we kept it."""
        gift, points = cards[0], self.points
        for card in cards:
            if points[card] > points[gift] and self.is_outranked(seat, card):
                gift = card
        return gift

    def is_outranked(self, seat: int, card: Card) -> bool:
        for other, hand in enumerate(self.hands):
            held = hand[card.suit or JOKERS]
            if held and held[-1] > card and self.declaring[other] is not self.declaring[seat]:
                return True
        return False

    def lead(self, seat: int) -> Card:
        """Lead a suit that our side will take, trumps first if we declared; or else lead junk."""
        hand = self.hands[seat]
        choice, most = None, -99
        for suit in SUITS:
            if cards := hand[suit]:
                friend, foe = self.to_come(seat, suit)
                if cards[-1] > foe:
                    card, merit = cards[-1], 10
                elif friend > foe:
                    card, merit = self.gift(seat, cards), 10
                else:
                    card = cards[0]
                    merit = -3 * self.points[card]
                if suit is self.trump:
                    merit += 2 if self.declaring[seat] and foe else -11
                if merit > most:
                    choice, most = card, merit
        return choice or JOKER
