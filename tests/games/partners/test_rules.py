"""Decks, hands, points and options."""

from collections import Counter

import pytest

from arena.errors import InputError
from arena.games.cards import DECK, JOKER, cards
from arena.games.chance import Chance
from arena.games.partners.game import Partners
from tests.games.partners.positions import rules


def test_the_default_is_four_players_scoring_honours_with_doubling_and_no_jokers():
    game = Partners()
    assert game.players == 4
    assert game.options == {"scoring": "honours", "jokers": False, "double": True, "deals": 4}


@pytest.mark.parametrize("players", [4, 5, 6])
def test_a_match_has_one_deal_for_each_seat_by_default(players):
    assert rules(players).deals == players


@pytest.mark.parametrize("players", [3, 7])
def test_a_table_seats_four_to_six(players):
    with pytest.raises(InputError, match="4 to 6 players"):
        Partners(players)


@pytest.mark.parametrize("players", [4, 6])
def test_jokers_need_five_players(players):
    with pytest.raises(InputError, match=f"jokers needs a table of 5 players, not {players}"):
        Partners(players, {"jokers": "true"})


@pytest.mark.parametrize(
    ("players", "scoring", "left_out"),
    [
        (4, "honours", ""),
        (4, "low", ""),
        (5, "honours", "2d 2c"),
        (5, "tricks", "2d 2c"),
        (5, "low", "10d 10c"),
        (6, "honours", "2d 2c 2h 2s"),
        (6, "tricks", "2d 2c 2h 2s"),
        (6, "low", "10d 10c 10h 10s"),
    ],
)
def test_the_spare_rank_is_left_out_as_far_as_the_table_needs(players, scoring, left_out):
    assert sorted([*rules(players, scoring=scoring).deck, *cards(left_out)]) == list(DECK)


def test_three_jokers_join_a_full_deck():
    assert Counter(rules(5, jokers=True).deck) == Counter([*DECK, JOKER, JOKER, JOKER])


@pytest.mark.parametrize(
    ("players", "jokers", "hand", "calls"),
    [(4, False, 13, 1), (5, False, 10, 2), (5, True, 11, 2), (6, False, 8, 2)],
)
def test_the_table_decides_the_hand_and_the_call(players, jokers, hand, calls):
    state = Partners(players, {"jokers": jokers}).start(Chance(b""))
    assert [len(state.view(seat).hand) for seat in range(players)] == [hand] * players
    assert tuple(sorted(state.all_cards())) == state.rules.deck
    assert state.rules.calls == calls


@pytest.mark.parametrize(
    ("scoring", "points"),
    [("honours", [4, 3, 2, 1, 0, 0, 0, 0, 0, 0]), ("low", [1, 0, 0, 0, 0, 0, 4, 3, 2, 0])],
)
def test_each_scoring_values_its_own_ranks_and_never_a_joker(scoring, points):
    table = rules(5, scoring=scoring, jokers=True)
    assert [table.worth([card]) for card in cards("As Kh Qc Jd 10s 5h 4c 3d 2s joker")] == points


def test_scoring_tricks_gives_one_point_for_a_trick_whatever_is_in_it():
    table = rules(scoring="tricks")
    assert table.worth(cards("As Ks Qs Js")) == table.worth(cards("5s 6s 7s 8s")) == 1


def test_a_deal_holds_forty_points_or_one_for_each_trick():
    for game in Partners.variants():
        table = rules(game.players, **game.options)
        tricks = game.options["scoring"] == "tricks"
        assert table.total_points == (table.hand_size if tricks else 40)
