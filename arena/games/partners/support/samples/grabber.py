"""Bids boldly and goes for every trick with its biggest card, even when an ally is winning it."""

from functools import lru_cache

from arena_sdk import Card, Rank, Suit
from arena_sdk.partners import Bid, PartnersBot, PartnersTurn, Pass, Play


class Grabber(PartnersBot):
    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Go to 60% of the points, and 5% more for each ace."""
        view = turn.view
        trump, aces = appraise(view.hand)
        bid = view.cheapest_bid(trump)
        return bid if bid and bid.points <= (0.6 + 0.05 * aces) * view.max_points else Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        view = turn.view
        cards = view.playable
        for card in reversed(cards):
            if view.would_win(card):
                return Play(card)
        return Play(cards[0])


@lru_cache
def appraise(hand: tuple[Card, ...]) -> tuple[Suit, int]:
    """The longest suit, and the number of aces."""
    suits, ranks = [card.suit for card in hand], [card.rank for card in hand]
    return max(Suit, key=suits.count), ranks.count(Rank.ACE)
