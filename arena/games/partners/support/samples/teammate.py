"""Plays for its side by rules of thumb: feed points to allies, and starve everyone else.

It remembers nothing, and trusts only the allies that the called cards have proved.
"""

from functools import lru_cache

from arena_sdk import Card, Rank, Suit
from arena_sdk.partners import Bid, PartnersBot, PartnersTurn, PartnersView, Pass, Play

# The share of the points that a declarer's side can expect with a poor hand, by table size.
BASE_SHARE = {4: 0.40, 5: 0.52, 6: 0.45}
KING, ACE = Rank.KING, Rank.ACE


class Teammate(PartnersBot):
    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Bid higher the more of the hand is trumps, aces and kings."""
        view = turn.view
        trump, good = appraise(view.hand)
        share = BASE_SHARE[self.players] + 0.5 * good / len(view.hand)
        bid = view.cheapest_bid(trump)
        return bid if bid and bid.points <= share * view.max_points else Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        view = turn.view
        trump, points, winner = view.trump, self.rules.card_points, view.winning_seat
        # Cheapest first. Trumps hurt most to lose, and then points.
        cards = sorted(view.playable, key=lambda card: 100 * (card.suit is trump) + points[card])
        if winner is None:
            return Play(self.lead(view, cards))
        if winner in view.allies:
            return Play(self.support(view, cards))
        return Play(self.contest(view, cards))

    def lead(self, view: PartnersView, cards: list[Card]) -> Card:
        """Cash an ace, or flush out a partner by leading low in a called suit."""
        for card in cards:
            if card.rank is ACE:
                return card
        if view.declaring and view.awaited:
            called_suits = [card.suit for card in view.awaited if card not in view.hand]
            for card in cards:
                if card.suit in called_suits:
                    return card
        return cards[0]

    def support(self, view: PartnersView, cards: list[Card]) -> Card:
        """Add points to an ally's trick if it looks safe, but waste no ace or trump on it."""
        led, trump = view.suit_led, view.trump
        assert led
        gifts = [card for card in cards if card.suit is not trump and card.rank is not ACE]
        best = max(gifts, key=self.rules.card_points.__getitem__) if gifts else cards[0]
        if best is cards[0] or not view.would_win(Card.of(ACE, led)):
            return best
        return best if set(view.yet_to_play) <= set(view.allies) else cards[0]

    def contest(self, view: PartnersView, cards: list[Card]) -> Card:
        """Win cheaply, but go up with an ace or a king if others have yet to play."""
        led, trump = view.suit_led, view.trump
        # We must follow suit if we can, so these are all of one suit.
        contenders = [card for card in cards if card.suit and card.suit in (led, trump)]
        if not contenders or not view.would_win(highest := max(contenders)):
            return cards[0]
        cheapest = next(filter(view.would_win, contenders))
        go_up = cheapest.suit is led and highest.rank >= KING and view.yet_to_play
        return highest if go_up else cheapest


@lru_cache
def appraise(hand: tuple[Card, ...]) -> tuple[Suit, int]:
    """The longest suit, and how many cards are trumps, aces or kings if that is trumps."""
    suits = [card.suit for card in hand]
    trump = max(Suit, key=suits.count)
    return trump, len([card for card in hand if card.suit is trump or card.rank in (KING, ACE)])
