"""Plays by rule of thumb, and now and then bids a suit that it does not hold."""

from arena_sdk import Suit
from arena_sdk.perudo import Bid, Challenge, PerudoBot, PerudoTurn

BLUFF_RATE = 0.4


class Bluffer(PerudoBot):
    def choose_turn(self, turn: PerudoTurn) -> Bid | Challenge:
        view = turn.view
        # A quarter of the cards that we cannot see should be of the suit. Allow for one more.
        if view.bid and view.bid.number > view.held(view.bid.suit) + view.unseen / 4 + 1:
            return Challenge()

        pick = min if self.rng.random() < BLUFF_RATE else max
        bid = view.cheapest_bid(pick(Suit, key=view.held))
        if bid is None:
            return Challenge()

        # On our last life, gamble on winning one back whenever the bid looks just right.
        expected = round(view.held(bid.suit) + view.unseen / 4)
        if self.options["exact"] and view.lives[view.seat] == 1 and bid.number == expected:
            return Bid(bid.number, bid.suit, exact=True)
        return bid
