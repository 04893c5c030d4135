"""Twins change all that a seat has not seen, and nothing else."""

from random import Random

import pytest

from arena.games.chance import StackedChance
from arena.games.contract import Script
from arena.games.perudo.game import Perudo
from arena.games.perudo.table import DEAL
from tests.games.perudo.positions import actions, play

GAME = Perudo(3)


def twins(moves, seat):
    chance = StackedChance(b"seed")
    state = play(GAME.start(chance), moves)
    script = GAME.twin(Script(chance.shuffles, tuple(actions(moves))), seat, Random(0))
    return state, play(GAME.start(StackedChance(stacked=script.shuffles)), moves)


def test_a_twin_changes_every_other_hand_of_the_open_round():
    state, twin = twins("1h challenge 2h", seat=1)
    same = [ours == theirs for ours, theirs in zip(state.hands, twin.hands, strict=True)]
    assert same == [False, True, False]


def test_a_twin_changes_the_order_of_shown_hands_and_of_the_undealt_cards():
    deck, other = (state.chance.shuffles[DEAL, 1] for state in twins("1h challenge", seat=1))
    for part in (slice(0, 5), slice(5, 10), slice(10, 15), slice(15, None)):
        assert deck[part] != other[part]
        assert sorted(deck[part]) == sorted(other[part])


@pytest.mark.parametrize("seat", range(3))
def test_a_twin_cut_at_any_move_looks_the_same_to_the_seat(seat):
    rng, game = Random(seat), Perudo(3, {"lives": 2})
    moves = []
    state = game.start(StackedChance(bytes([seat])))
    while state.result is None:
        moves.append(rng.choice(state.legal_actions()))
        state.apply(moves[-1])
        script = game.twin(Script(state.chance.shuffles, tuple(moves)), seat, rng)
        twin = game.start(StackedChance(stacked=script.shuffles))
        for move in script.actions:
            twin.apply(move)
        assert (twin.view(seat), twin.events(seat)) == (state.view(seat), state.events(seat))
        assert all(deck != state.chance.shuffles[key] for key, deck in script.shuffles.items())
