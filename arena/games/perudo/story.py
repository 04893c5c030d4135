"""Perudo's events told as sentences."""

from collections.abc import Sequence

from arena.games.cards import spelled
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
from arena.games.perudo.moves import suit_count
from arena.text import listed


def describe(event: Event, names: Sequence[str]) -> str:
    """Tell an event in one line, calling each seat by its name."""
    match event:
        case RoundStarted(number, opener, cards_dealt):
            return f"Round {number}: {cards_dealt} cards are dealt, and {names[opener]} opens."
        case HandDealt(seat, hand):
            return f"{names[seat]} is dealt {spelled(hand)}."
        case BidMade(seat, bid):
            return f"{names[seat]} bids {bid}."
        case Passed(seat):
            return f"{names[seat]} passes."
        case Challenged(seat, bidder, out_of_turn):
            return f"{names[seat]} challenges {names[bidder]}{' out of turn' * out_of_turn}."
        case HandsShown():
            return _showdown(event, names)
        case LifeLost(seat, 0):
            return f"{names[seat]} has no lives left and is out."
        case LifeLost(seat, lives):
            return f"{names[seat]} loses a life and has {lives} left."
        case LifeGained(seat, lives):
            return f"{names[seat]} gains a life and has {lives}."
        case MatchEnded():
            return _ending(event, names)


def _showdown(event: HandsShown, names: Sequence[str]) -> str:
    bid = event.bid
    hands = (f"{names[seat]} {spelled(hand)}" for seat, hand in enumerate(event.hands) if hand)
    verdict = "holds" if bid.is_met_by(event.count) else "fails"
    found = suit_count(event.count, bid.suit)
    return f"The hands show {found}, so the bid of {bid} {verdict}: {', '.join(hands)}."


def _ending(event: MatchEnded, names: Sequence[str]) -> str:
    winners = listed(names[seat] for seat in event.winners)
    if not event.out_of_rounds:
        return f"{winners} is the last player left, and wins."
    outcome = "wins" if len(event.winners) == 1 else "share first place"
    return f"That was the last round: {winners} {outcome} with the most lives."
