from arena.games.registry import BUILT_IN, find_game
from arena.tournament.length import MATCHES_AT_THE_DEFAULT_TABLE, default_matches

Perudo = find_game("perudo")


def test_every_built_in_game_has_its_length_tuned():
    assert {n: default_matches(find_game(n)(), 4) for n in BUILT_IN} == MATCHES_AT_THE_DEFAULT_TABLE


def test_a_table_with_shorter_matches_plays_more_of_them_and_always_as_many():
    assert default_matches(Perudo(2), 4) > 2 * default_matches(Perudo(), 4)
    assert len({default_matches(Perudo(3), 4) for _ in range(3)}) == 1


def test_a_large_field_gets_enough_matches_for_every_bot():
    assert default_matches(Perudo(), 200) == 6000
