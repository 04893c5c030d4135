"""What a bot's report counts in Perudo."""

from collections.abc import Sequence

from arena.games.measures import Measured
from arena.games.perudo.events import BidMade, Challenged, Event, HandsShown


def measures(events: Sequence[Event]) -> Measured:
    bidders: list[int] = []
    challenge = None
    for event in events:
        if isinstance(event, BidMade):
            bidders.append(event.seat)
        elif isinstance(event, Challenged):
            challenge = event
        elif isinstance(event, HandsShown) and challenge:
            bid = event.bid
            caught = event.count != bid.number if bid.exact else event.count < bid.number
            for number, seat in enumerate(bidders, start=1):
                yield "Bids that were challenged", seat, number == len(bidders)
            yield "Challenged bids that were caught", challenge.bidder, caught
            when = "out of turn" if challenge.out_of_turn else "in turn"
            yield f"Challenges {when} that were right", challenge.seat, caught
            bidders = []
