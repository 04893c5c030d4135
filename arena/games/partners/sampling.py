"""Inventing a whole table from what one seat has seen."""

from collections.abc import Sequence
from random import Random

from arena.games.cards import JOKER, Card, Suit
from arena.games.chance import SEED_BYTES, Chance
from arena.games.partners.events import CardPlayed, DealStarted, Event
from arena.games.partners.redeal import redeal
from arena.games.partners.rules import Rules
from arena.games.partners.state import PartnersState
from arena.games.partners.tricks import shows_void
from arena.games.partners.view import PartnersView


def sample_state(
    rules: Rules, view: PartnersView, events: Sequence[Event], rng: Random
) -> PartnersState:
    """Return a state with the seat's view, new hidden hands and new shuffles for later deals."""
    plays = _plays_in_this_deal(events)
    state = _visible_table(rules, view, Chance(rng.randbytes(SEED_BYTES)))
    played = [play.card for play in plays]
    state.gathered = tuple(played[: len(played) - len(view.trick)])
    state.revealed = tuple(sorted({play.seat for play in plays if play.card in view.called}))

    # Every hand is as long as the seat's own, give or take a card in the trick.
    in_trick = [play.seat for play in plays[len(state.gathered) :]]
    size = len(view.hand) + (view.seat in in_trick)
    sizes = {seat: size - (seat in in_trick) for seat in range(rules.players) if seat != view.seat}
    hidden = _hidden(rules.deck, [*played, *view.hand])
    hands = redeal(hidden, sizes, _voids(plays, rules.players), view.awaited, view.declarer, rng)
    state.hands = [tuple(sorted(hands.get(seat, view.hand))) for seat in range(rules.players)]
    return state


def _visible_table(rules: Rules, view: PartnersView, chance: Chance) -> PartnersState:
    if view.to_move is None:
        raise ValueError("the match is over, so there is nothing to sample")
    state = PartnersState(rules, chance)
    state.deal, state.phase, state.to_move = view.deal, view.phase, view.to_move
    state.bids, state.passed = view.bids, view.passed
    state.declarer, state.contract = view.declarer, view.contract
    state.called, state.awaited = view.called, view.awaited
    state.leader, state.trick, state.suit_led = view.leader, view.trick, view.suit_led
    state.last_leader, state.last_trick = view.last_leader, view.last_trick
    state.points, state.tricks, state.deals_won = view.points, view.tricks, view.scores
    return state


def _plays_in_this_deal(events: Sequence[Event]) -> list[CardPlayed]:
    plays = []
    for event in reversed(events):
        if type(event) is CardPlayed:
            plays.append(event)
        elif type(event) is DealStarted:
            break
    return plays[::-1]


def _hidden(deck: Sequence[Card], seen: list[Card]) -> list[Card]:
    known = {JOKER, *seen}
    jokers = deck.count(JOKER) - seen.count(JOKER)
    return [card for card in deck if card not in known] + [JOKER] * jokers


def _voids(plays: Sequence[CardPlayed], players: int) -> set[tuple[int, Suit | None]]:
    voids = set()
    for start in range(0, len(plays), players):
        led = None
        for play in plays[start : start + players]:
            led = led or play.card.suit
            if shows_void(play.card, led):
                voids.add((play.seat, led))
    return voids
