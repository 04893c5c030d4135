"""A twin keeps all that the seat has seen and changes the rest."""

from random import Random

import pytest

from arena.games.chance import StackedChance
from arena.games.contract import Script
from arena.games.match import play_out
from arena.games.partners.game import Partners
from arena.games.partners.view import Phase
from tests.games.partners.positions import steps


def played(game, script):
    state = game.start(StackedChance(stacked=script.shuffles))
    for action in script.actions:
        state.apply(action)
    return state


@pytest.mark.parametrize(("players", "jokers"), [(4, False), (5, True), (6, False)])
def test_a_twin_is_legal_and_looks_the_same_wherever_the_match_is_cut(players, jokers):
    game, chance, rng = (
        Partners(players, {"jokers": jokers, "deals": 2}),
        StackedChance(),
        Random(1),
    )
    for state, actions in steps(game, chance, rng):
        seat = rng.randrange(players)
        other = played(game, game.twin(Script(dict(chance.shuffles), actions), seat, rng))
        assert (other.view(seat), other.events(seat)) == (state.view(seat), state.events(seat))


def test_a_twin_moves_the_called_card_to_every_seat_that_could_hold_it():
    game, chance, rng = Partners(), StackedChance(), Random(1)
    state, actions = next(step for step in steps(game, chance, rng) if step[0].phase is Phase.PLAY)
    twins = (game.twin(Script(chance.shuffles, actions), state.declarer, rng) for _ in range(30))
    states = [played(game, twin) for twin in twins]
    holders = {seat for other in states for seat in range(4) if other.view(seat).partners}
    assert holders == set(range(4)) - {state.declarer}


def test_the_twin_of_a_finished_match_deals_the_same_hands_in_another_order():
    game, chance, rng = Partners(), StackedChance(), Random(1)
    match = play_out(game, chance, rng.choice)
    twin = game.twin(Script(chance.shuffles, tuple(match.actions)), 0, rng)
    assert played(game, twin).events(None) == match.state.events(None)
    for key, pile in chance.shuffles.items():
        assert all(twin.shuffles[key][seat::4] != pile[seat::4] for seat in range(4))
