from dataclasses import replace

import pytest

from arena.games.registry import find_game
from arena.tournament.length import default_matches
from tests.games.tally import Tally

Perudo = find_game("perudo")


class Tuned(Tally):
    capabilities = replace(Tally.capabilities, default_matches=600)


@pytest.mark.parametrize(
    ("name", "matches"), [("ship-treasure", 340), ("perudo", 120), ("partners", 240)]
)
def test_a_seed_fixes_a_tournament_so_its_default_length_never_moves(name, matches):
    assert default_matches(find_game(name)(), 4) == matches


def test_a_declared_length_holds_at_the_default_table_and_keeps_the_moves_at_others():
    assert default_matches(Tuned(), 4) == 600
    assert default_matches(Tuned(2), 4) == 900
    assert default_matches(Tuned(3, {"rounds": 4}), 4) == 300


def test_a_game_that_declares_no_length_gets_about_100_000_moves_up_to_10_000_matches():
    assert default_matches(Tally(4, {"rounds": 5}), 4) == 5000
    assert default_matches(Tally(2, {"rounds": 1}), 4) == 10_000


def test_a_table_with_shorter_matches_plays_more_of_them_and_always_as_many():
    assert default_matches(Perudo(2), 4) > 2 * default_matches(Perudo(), 4)
    assert len({default_matches(Perudo(3), 4) for _ in range(3)}) == 1


def test_a_large_field_gets_enough_matches_for_every_bot():
    assert default_matches(Perudo(), 200) == 6000
