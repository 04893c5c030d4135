"""A quick way to play out a deal of Partners, with a simple habit for each seat."""

from bisect import bisect
from collections.abc import Callable, Sequence

from arena_sdk import Card, Rank, Suit
from arena_sdk.partners import PartnersView, Rules

Hand = list[list[Card]]
"""By suit, lowest first."""
JOKERS = 0
"""Where a hand keeps its jokers, next to the suits 1 to 4."""
RUFF = 1024
"""A card's power in a trick: its code if it follows suit, this much more for a trump, or else 0."""
ACES = {suit: Card.of(Rank.ACE, suit) for suit in Suit}


def by_suit(cards: Sequence[Card]) -> Hand:
    hand: Hand = [[], [], [], [], []]
    for card in sorted(cards):
        hand[card.suit or JOKERS].append(card)
    return hand


class Playout:
    """The rest of a deal, from any seat's view of it once the cards have been called.

    A search spends most of its time here, so it keeps its own lists instead of asking for views.
    """

    def __init__(self, rules: Rules, view: PartnersView, hands: Sequence[Hand]) -> None:
        self.rules, self.players, self.points = rules, rules.players, rules.card_points
        self.hands = [[cards.copy() for cards in hand] for hand in hands]
        partners = set(view.partners)
        for card in view.awaited:
            partners.update(s for s, hand in enumerate(hands) if card in hand[card.suit or JOKERS])
        self.doubled = rules.double and len(partners) < len(view.called)
        self.declaring = [s == view.declarer or s in partners for s in range(rules.players)]
        self.taken = list(view.points)
        self.trump, self.led, self.trick = view.trump, view.suit_led, list(view.trick)
        self.seat = (view.leader + len(view.trick)) % rules.players
        self.winner = view.winning_seat or 0
        self.best = max(map(self.power, view.trick), default=0)

    def play(self, card: Card) -> None:
        seat = self.seat
        self.hands[seat][card.suit or JOKERS].remove(card)
        self.trick.append(card)
        self.led = self.led or card.suit
        if (power := self.power(card)) > self.best:
            self.winner, self.best = seat, power
        if len(self.trick) < self.players:
            self.seat = (seat + 1) % self.players
        else:
            self.taken[self.winner] += self.rules.worth(self.trick)
            self.seat, self.led, self.trick, self.best = self.winner, None, [], 0

    def finish(self, habits: Sequence["Habit"]) -> int:
        """Play to the end, and return the points of the declarer's side."""
        for _ in range(sum(len(cards) for hand in self.hands for cards in hand)):
            self.play(habits[self.seat](self))
        points = sum(self.taken[seat] for seat in range(self.players) if self.declaring[seat])
        return 2 * points if self.doubled else points

    def power(self, card: Card) -> int:
        if card.suit is self.led:
            return card if card.suit else 0
        return RUFF | card if card.suit and card.suit is self.trump else 0

    def winners(self, hand: Hand, led: Suit) -> list[Card]:
        """The cards that the hand may play to take the lead in this trick, lowest first."""
        if cards := hand[led]:
            return cards[bisect(cards, self.best) :]
        return [card for card in hand[self.trump] if RUFF | card > self.best] if self.trump else []

    def spare(self, hand: Hand) -> list[Card]:
        """What a hand can throw when it need not follow suit: trumps only if it has no other."""
        cards = [card for suit, held in enumerate(hand) if suit != self.trump for card in held]
        return sorted(cards) or hand[self.trump or JOKERS]

    def greedy(self) -> Card:
        """The habit of going for every trick with a big card, whoever is winning it."""
        hand, led = self.hands[self.seat], self.led
        if not led:
            return max(cards[-1] for cards in hand if cards)
        if winners := self.winners(hand, led):
            return winners[-1]
        return hand[led][0] if hand[led] else min(cards[0] for cards in hand if cards)

    def careful(self) -> Card:
        """The habit of feeding a friend's safe trick, and of fighting for a foe's."""
        hand, led = self.hands[self.seat], self.led
        if not led:
            return self.careful_lead(hand)
        if len(hand[led]) == 1:
            return hand[led][0]
        if self.declaring[self.winner] is self.declaring[self.seat]:
            if self.best >= ACES[led] or self.only_friends_to_come():
                return max(hand[led] or self.spare(hand), key=self.as_a_gift)
        elif winners := self.winners(hand, led):
            go_up = hand[led] and len(self.trick) < self.players - 1
            return winners[-1] if go_up and winners[-1].rank >= Rank.KING else winners[0]
        return min(hand[led] or self.spare(hand), key=self.points.__getitem__)

    def careful_lead(self, hand: Hand) -> Card:
        """Draw trumps if our side declared, or cash the top card of a suit, or else lead junk."""
        masters = []
        for suit in ACES:
            if hand[suit]:
                card = hand[suit][-1]
                tops = [other[suit][-1] for other in self.hands if other[suit]]
                if card < max(tops):
                    continue
                if suit is not self.trump:
                    masters.append(card)
                elif self.declaring[self.seat] and len(tops) > 1:
                    return card
        return max(masters) if masters else min(self.spare(hand), key=self.points.__getitem__)

    def only_friends_to_come(self) -> bool:
        side = self.declaring[self.seat]
        for step in range(1, self.players - len(self.trick)):
            if self.declaring[(self.seat + step) % self.players] is not side:
                return False
        return True

    def as_a_gift(self, card: Card) -> int:
        """Its points, unless it is likely to take a trick of its own."""
        return 0 if card.suit is self.trump or card.rank is Rank.ACE else self.points[card]


Habit = Callable[[Playout], Card]
