"""Tiny Perudo positions, built by hand."""

from arena.games.cards import DECK, Suit, cards
from arena.games.chance import StackedChance
from arena.games.match import Match
from arena.games.perudo.game import Perudo
from arena.games.perudo.moves import Bid, Challenge, Pass
from arena.games.perudo.state import PerudoState
from arena.games.perudo.table import DEAL, Rules
from arena.protocol.feed import Feed
from arena_sdk._seat import Seat


def table(*hands, eliminated=(), interject=True, exact=True, max_rounds=500):
    """A first round, opened by seat 0, in which each seat has as many lives as cards."""
    dealt = cards(" ".join(hands))
    deck = (*dealt, *(card for card in DECK if card not in dealt))
    chance = StackedChance(stacked={(DEAL, 1): deck})
    lives = tuple(len(cards(hand)) for hand in hands)
    state = PerudoState(Rules(interject, exact, max_rounds), chance, lives)
    state.eliminated = eliminated
    state.start_round(opener=0)
    return state


def action(text):
    """Read "pass", "challenge", a bid such as "2h", or an exact one such as "2h!"."""
    if text in ("pass", "challenge"):
        return Pass() if text == "pass" else Challenge()
    plain = text.removesuffix("!")
    return Bid(int(plain[:-1]), Suit.parse(plain[-1]), exact=text != plain)


def actions(text):
    return [action(word) for word in text.split()]


def play(state, moves):
    for move in actions(moves):
        state.apply(move)
    return state


def answer(bot_class, state, seed=0):
    """What a bot plays in this position, fed as the referee would feed it."""
    match = Match(Perudo(len(state.lives)), state.chance)
    match.state = state
    feed = Feed(match, bytes([seed]))
    return Seat(bot_class, feed.start(state.to_move, {})).act(feed.turn(state.legal_actions()))


def random_positions(rng, players, **options):
    """Yield one match's state before each of its moves. Half the moves are the lowest legal."""
    state = Perudo(players, options).start(StackedChance(rng.randbytes(16)))
    while state.result is None:
        yield state
        legal = state.legal_actions()
        state.apply(legal[0] if rng.random() < 0.5 else rng.choice(legal))
