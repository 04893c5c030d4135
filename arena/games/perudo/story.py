"""Perudo's events told as sentences."""

from collections.abc import Sequence

from arena.games.cards import spelled
from arena.games.perudo import events
from arena.games.perudo.moves import suit_count
from arena.text import listed


def describe(event: events.Event, names: Sequence[str]) -> str:
    """Tell an event in one line, calling each seat by its name."""
    match event:
        case events.RoundStarted(number, opener, cards_dealt):
            return f"Round {number}: {cards_dealt} cards are dealt, and {names[opener]} opens."
        case events.HandDealt(seat, hand):
            return f"{names[seat]} is dealt {spelled(hand)}."
        case events.BidMade(seat, bid):
            return f"{names[seat]} bids {bid}."
        case events.Passed(seat):
            return f"{names[seat]} passes."
        case events.Challenged(seat, bidder, out_of_turn):
            return f"{names[seat]} challenges {names[bidder]}{' out of turn' * out_of_turn}."
        case events.HandsShown():
            return _showdown(event, names)
        case events.LifeLost(seat, 0):
            return f"{names[seat]} has no lives left and is out."
        case events.LifeLost(seat, lives):
            return f"{names[seat]} loses a life and has {lives} left."
        case events.LifeGained(seat, lives):
            return f"{names[seat]} gains a life and has {lives}."
        case events.MatchEnded():
            return _ending(event, names)


def _showdown(event: events.HandsShown, names: Sequence[str]) -> str:
    bid = event.bid
    hands = (f"{names[seat]} {spelled(hand)}" for seat, hand in enumerate(event.hands) if hand)
    verdict = "holds" if bid.is_met_by(event.count) else "fails"
    found = suit_count(event.count, bid.suit)
    return f"The hands show {found}, so the bid of {bid} {verdict}: {', '.join(hands)}."


def _ending(event: events.MatchEnded, names: Sequence[str]) -> str:
    winners = listed(names[seat] for seat in event.winners)
    if not event.out_of_rounds:
        return f"{winners} is the last player left, and wins."
    outcome = "wins" if len(event.winners) == 1 else "share first place"
    return f"That was the last round: {winners} {outcome} with the most lives."
