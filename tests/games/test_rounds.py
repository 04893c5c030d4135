"""A match's rounds, and the public events from which they are counted."""

from random import Random

import pytest

from arena.games.chance import Chance
from arena.games.match import play_out, public_events
from arena.games.registry import find_game
from tests.conformance.kuhn import kuhn_poker


@pytest.mark.parametrize(
    ("name", "field"), [("perudo", "round"), ("ship-treasure", "round"), ("partners", "deal")]
)
def test_the_rounds_counted_are_those_that_the_last_view_shows(name, field):
    game = find_game(name)()
    for seed in range(5):
        match = play_out(game, Chance(bytes([seed])), Random(seed).choice)
        assert match.rounds() == getattr(match.state.view(0), field) > 0
    assert game.round_name == field


def test_a_game_that_does_not_count_its_rounds_has_one():
    assert play_out(kuhn_poker.KuhnPoker(), Chance(b"a"), Random(0).choice).rounds() == 1


def test_an_event_that_some_seat_is_not_told_is_not_public():
    state = kuhn_poker.KuhnPoker().start(Chance(b"a"))
    state.tell([0], "your card is hidden from you", others="seat 0 holds a king")
    state.announce("the pot is 2")
    assert public_events(state) == ["the pot is 2"]
