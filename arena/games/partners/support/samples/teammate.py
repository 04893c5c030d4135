"""Plays for its side by rules of thumb: feed points to allies, and starve everyone else.

It remembers nothing, and trusts only the allies that the called cards have proved.
"""

from arena_sdk import Card, Rank, Suit
from arena_sdk.partners import Bid, PartnersBot, PartnersTurn, PartnersView, Pass, Play

# The share of the points that a declarer's side can expect with a poor hand, by table size.
BASE_SHARE = {4: 0.40, 5: 0.52, 6: 0.45}


class Teammate(PartnersBot):
    def choose_bid(self, turn: PartnersTurn) -> Bid | Pass:
        """Bid higher the more of the hand is trumps, aces and kings."""
        view = turn.view
        suits = [card.suit for card in view.hand]
        trump = max(Suit, key=suits.count)
        good = sum(card.suit is trump or card.rank in (Rank.KING, Rank.ACE) for card in view.hand)
        share = BASE_SHARE[self.players] + 0.5 * good / len(view.hand)
        bid = view.cheapest_bid(trump)
        return bid if bid and bid.points <= share * view.max_points else Pass()

    def choose_play(self, turn: PartnersTurn) -> Play:
        view = turn.view
        cheapest_first = sorted(view.playable, key=lambda card: self.price(card, view))
        if view.winning_seat is None:
            return Play(self.lead(view, cheapest_first))
        if view.winning_seat in view.allies:
            return Play(self.support(view, cheapest_first))
        return Play(self.contest(view, cheapest_first))

    def price(self, card: Card, view: PartnersView) -> tuple[bool, int]:
        """What it hurts to lose: trumps most of all, then points."""
        return card.suit is view.trump, self.rules.card_points[card]

    def lead(self, view: PartnersView, cards: list[Card]) -> Card:
        """Cash an ace, or flush out a partner by leading low in a called suit."""
        aces = [card for card in cards if card.rank is Rank.ACE]
        called_suits = [card.suit for card in view.awaited if card not in view.hand]
        invitations = [card for card in cards if view.declaring and card.suit in called_suits]
        return (aces or invitations or cards)[0]

    def support(self, view: PartnersView, cards: list[Card]) -> Card:
        """Add points to an ally's trick if it looks safe, but waste no ace or trump on it."""
        assert view.suit_led
        beyond_an_ace = not view.would_win(Card.of(Rank.ACE, view.suit_led))
        safe = beyond_an_ace or set(view.yet_to_play) <= set(view.allies)
        gifts = [c for c in cards if c.suit is not view.trump and c.rank is not Rank.ACE]
        return max(gifts, key=self.rules.card_points.__getitem__) if safe and gifts else cards[0]

    def contest(self, view: PartnersView, cards: list[Card]) -> Card:
        """Win cheaply, but go up with an ace or a king if others have yet to play."""
        winners = [card for card in cards if view.would_win(card)]
        if not winners:
            return cards[0]
        if not view.yet_to_play or winners[0].suit is not view.suit_led:
            return winners[0]
        return max(winners) if max(winners).rank >= Rank.KING else winners[0]
