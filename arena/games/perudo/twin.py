"""A second match that one seat cannot tell from the first, for the leak check."""

import itertools
from collections.abc import Callable, Collection, Sequence
from random import Random

from arena.games.cards import Card
from arena.games.chance import Chance, StackedChance
from arena.games.contract import Script
from arena.games.perudo.moves import Action, Challenge
from arena.games.perudo.state import PerudoState
from arena.games.perudo.table import DEAL


def twin(
    start: Callable[[Chance], PerudoState], script: Script[Action], seat: int, rng: Random
) -> Script[Action]:
    """Keep the moves, which are all public, and shuffle each deck around the hands seen.

    A seat sees its own hand, and every hand of a round that ended in a challenge.
    """
    state = start(StackedChance(stacked=script.shuffles))
    shuffles = dict(script.shuffles)

    def reshuffle(seen: Collection[int]) -> None:
        key = DEAL, state.round
        shuffles[key] = _shuffled_around(shuffles[key], state.lives, seen, rng)

    for action in script.actions:
        if isinstance(action, Challenge):
            reshuffle(seen=range(len(state.lives)))
        state.apply(action)
    if state.result is None:
        reshuffle(seen=[seat])
    return Script(shuffles, script.actions)


def _shuffled_around(
    deck: Sequence[Card], sizes: Sequence[int], seen: Collection[int], rng: Random
) -> tuple[Card, ...]:
    """Shuffle each hand that was seen within itself, and all the other cards together."""
    tops = [0, *itertools.accumulate(sizes)]
    hands = [range(tops[seat], tops[seat + 1]) for seat in seen]
    hidden = sorted(set(range(len(deck))).difference(*hands))
    shuffled = list(deck)
    for places in (*hands, hidden):
        for place, source in zip(places, rng.sample(places, len(places)), strict=True):
            shuffled[place] = deck[source]
    return tuple(shuffled)
