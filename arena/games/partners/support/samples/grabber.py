"""Bids boldly and goes for every trick with its biggest card, even when an ally is winning it."""

from arena_sdk import Rank, Suit
from arena_sdk.partners import Bid, PartnersBot, PartnersTurn, Pass, Play


class Grabber(PartnersBot):
    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Go to 60% of the points, and 5% more for each ace."""
        view = turn.view
        suits = [card.suit for card in view.hand]
        aces = sum(card.rank is Rank.ACE for card in view.hand)
        bid = view.cheapest_bid(max(Suit, key=suits.count))
        return bid if bid and bid.points <= (0.6 + 0.05 * aces) * view.max_points else Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        view = turn.view
        winners = [card for card in view.playable if view.would_win(card)]
        return Play(max(winners) if winners else min(view.playable))
