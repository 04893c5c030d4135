"""Tiny hand-built positions. Hands are written seat by seat, with a bar between them."""

import pytest

from arena.games.cards import JOKER, Card, Suit, cards
from arena.games.chance import Chance
from arena.games.contract import IllegalAction
from arena.games.match import Match
from arena.games.partners.game import Partners
from arena.games.partners.moves import Bid, Call, Pass, Play
from arena.games.partners.rules import rules_for
from arena.games.partners.state import PartnersState
from arena.protocol.feed import Feed
from arena_sdk._seat import Seat

DIAMONDS, CLUBS, HEARTS, SPADES = Suit


def rules(players=4, **options):
    return rules_for(players, Partners(players, options).options)


def auction(hands="3d | 4d | 5d | 6d", *moves, **options):
    dealt = [cards(hand) for hand in hands.split("|")]
    state = PartnersState(rules(len(dealt), **options), Chance(b"seed"))
    state.start_deal(dealt)
    for move in moves:
        state.apply(move)
    return state


def calling(hands, points=1, trump=None, **options):
    """The last seat has won the auction, so seat 0 will lead."""
    return auction(hands, *[Pass()] * hands.count("|"), Bid(points, trump), **options)


def playing(hands, call, played="", points=1, trump=None, **options):
    state = calling(hands, points, trump, **options)
    state.apply(Call(cards(call)))
    return play(state, played)


def play(state, played):
    for card in cards(played):
        state.apply(Play(card))
    return state


def playable(state):
    return tuple(action.card for action in state.legal_actions())


def told(state, kind, seat=None):
    return [event for event in state.events(seat) if isinstance(event, kind)]


def refusal(state, action):
    with pytest.raises(IllegalAction) as refused:
        state.apply(Play(Card(action)) if isinstance(action, str) else action)
    return str(refused.value)


def answer(bot_class, state):
    """What a bot plays in this position, fed as the referee would feed it. It scores honours."""
    match = Match(Partners(len(state.hands), {"jokers": JOKER in state.rules.deck}), state.chance)
    match.state = state
    feed = Feed(match, b"")
    return Seat(bot_class, feed.start(state.to_move, {})).act(feed.turn(state.legal_actions()))


def steps(game, chance, rng):
    """Play at random, yielding the state and the moves so far before each move."""
    state, actions = game.start(chance), []
    while state.result is None:
        yield state, tuple(actions)
        actions.append(rng.choice(state.legal_actions()))
        state.apply(actions[-1])
