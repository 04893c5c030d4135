"""Perudo's table sizes and options."""

import pickle

import pytest

from arena.errors import InputError
from arena.games.chance import Chance
from arena.games.perudo.game import Perudo


def test_the_default_table_has_six_players_and_every_rule_on():
    game = Perudo()
    assert game.players == 6
    assert game.options == {"lives": 5, "interject": True, "exact": True, "max_rounds": 500}


@pytest.mark.parametrize(
    ("players", "lives"), [(2, 5), (7, 5), (8, 4), (9, 4), (10, 3), (13, 3), (14, 2), (19, 2)]
)
def test_more_than_seven_players_start_with_fewer_than_five_lives(players, lives):
    assert Perudo(players).start(Chance(b"")).lives == (lives,) * players


@pytest.mark.parametrize("players", [0, 1, 20])
def test_the_table_seats_2_to_19(players):
    with pytest.raises(InputError, match="2 to 19 players"):
        Perudo(players, {"lives": 1})


def test_the_option_lives_may_bring_the_total_up_to_39():
    assert Perudo(3, {"lives": "13"}).start(Chance(b"")).lives == (13, 13, 13)


@pytest.mark.parametrize("lives", [10, 0, 25, -1, "many", None])
def test_bad_lives_are_refused_with_the_values_that_fit_this_table(lives):
    with pytest.raises(InputError, match="With 4 players it takes 1 to 9"):
        Perudo(4, {"lives": lives})


def test_the_options_reach_the_rules():
    game = Perudo(3, {"interject": "false", "exact": "true", "max_rounds": "7"})
    assert game.start(Chance(b"")).rules._asdict() == {
        "interject": False,
        "exact": True,
        "max_rounds": 7,
    }


def test_a_game_keeps_its_lives_on_the_way_to_a_worker():
    game = pickle.loads(pickle.dumps(Perudo(2, {"lives": 19})))
    assert game.start(Chance(b"")).lives == (19, 19)
