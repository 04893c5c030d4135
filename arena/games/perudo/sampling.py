"""Inventing the cards that one seat cannot see, for a bot that searches."""

from random import Random

from arena.games.cards import DECK
from arena.games.chance import SEED_BYTES, Chance
from arena.games.perudo.state import PerudoState
from arena.games.perudo.table import Rules, deal
from arena.games.perudo.view import PerudoView


def sample_state(rules: Rules, view: PerudoView, rng: Random) -> PerudoState:
    """Deal the unseen cards uniformly.

    The view is enough: each round has a fresh shuffle, and any hand may make any bid.
    """
    if view.to_move is None or view.on_turn is None:
        raise ValueError("the match is over, so there is no state to sample")
    own = set(view.hand)
    deck = [card for card in DECK if card not in own]
    rng.shuffle(deck)
    above = sum(view.lives[: view.seat])
    deck[above:above] = view.hand

    state = PerudoState(rules, Chance(rng.randbytes(SEED_BYTES)), view.lives)
    state.hands, state.undealt = deal(deck, view.lives), deck[sum(view.lives) :]
    state.round, state.eliminated = view.round, view.eliminated
    state.bids, state.bidders = view.bids, view.bidders
    state.on_turn, state.to_move = view.on_turn, view.to_move
    return state
