"""Tiny Ship & Treasure positions, built by hand, and whole matches played at random."""

from random import Random

from arena.games.cards import Card, cards
from arena.games.chance import Chance, StackedChance
from arena.games.contract import Script
from arena.games.match import Match
from arena.games.ship_treasure.game import ShipTreasure
from arena.games.ship_treasure.hands import Hand, deck_for, in_order, without
from arena.games.ship_treasure.moves import Attack, Defend, Hide, Keep, Move, Raid, Refit, Show
from arena.games.ship_treasure.state import ShipTreasureState
from arena.games.ship_treasure.table import Table
from arena.protocol.feed import Feed
from arena_sdk._seat import Seat

_PICKS = {"show": Show, "defend": Defend, "raid": Raid, "keep": Keep, "refit": Refit}


def held(text):
    return in_order(cards(text))


def hand(treasure="", ship="", wins=0, wrecked=False):
    """Face-down cards follow a slash: `hand("2h 3h / 4h", ship="Kd Qd / Ad")`."""
    up, _, down = treasure.partition("/")
    ship_up, _, ship_down = ship.partition("/")
    return Hand(held(up), held(down), held(ship_up), held(ship_down), wins, wrecked)


def position(*hands, pile="", discards="", max_rounds=100, seed=0):
    """Round 1, with seat 0 to attack. The piles are written top first."""
    table = Table(Chance(bytes([seed])), hands, cards(pile)[::-1], cards(discards)[::-1])
    state = ShipTreasureState(table, max_rounds)
    state.round, state.move = 1, Move.ATTACK
    return state


def stacked(players, *dealt):
    """A deal that begins with these cards: six of treasure and three of ship for each seat."""
    first = cards(" ".join(dealt))
    return StackedChance(stacked={("deal", 0): (first + without(deck_for(players), first))[::-1]})


def action(text):
    verb, _, rest = text.strip().partition(" ")
    if verb == "attack":
        return Attack(int(rest))
    return Hide(Card(rest)) if verb == "hide" else _PICKS[verb](cards(rest))


def play(state, moves):
    """Play moves such as "attack 1, defend, raid 2h 3h"."""
    for text in moves.split(","):
        state.apply(action(text))
    return state


def asked(state):
    return state.to_move, state.move


def answer(bot_class, state):
    """What a bot plays in this position, fed as the referee would feed it."""
    match = Match(ShipTreasure(len(state.table.hands)), Chance(b""))
    match.state = state
    feed = Feed(match, b"")
    return Seat(bot_class, feed.start(state.to_move, {})).act(feed.turn(state.legal_actions()))


def random_match(players, seed, moves, max_rounds=100):
    """A match after so many random moves, forced ones included, and its script."""
    rng, chance = Random(seed), StackedChance(bytes([seed]))
    match = Match(ShipTreasure(players, {"max_rounds": max_rounds}), chance)
    while not match.over and len(match.actions) < moves:
        match.play(rng.choice(match.state.legal_actions()))
    return match, Script(chance.shuffles, tuple(match.actions))


# A real deal for three. Seat 0 has the best ship and seat 1 the worst.
DEAL = ("2d 3d 4d 5d 6d 7d Kd Kc Kh", "2c 3c 4c 5c 6c 7c 8c 9c 10c", "2h 3h 4h 5h 6h 7h Qd Qc Qh")
SET_UP = "show 2d 3d 4d, hide Kd, show 2c 3c 4c, hide 8c, show 2h 3h 4h, hide Qd"


def dealt_match(moves):
    """The match that begins with DEAL, after these moves, and its script."""
    chance = stacked(3, *DEAL)
    match = Match(ShipTreasure(3), chance)
    for text in moves.split(","):
        match.play(action(text))
    return match, Script(chance.shuffles, tuple(match.actions))
