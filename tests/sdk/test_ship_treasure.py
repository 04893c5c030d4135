"""The default moves of ShipTreasureBot."""

import pytest

from arena_sdk.ship_treasure import ShipTreasureBot
from tests.games.ship_treasure.positions import action, answer, hand, play, position


def table(treasure="2d 5d 9d / Kd Ad", wins=0):
    return position(
        hand(treasure, "Ks Qs / As", wins),
        hand("9s", "2c 3c / 9c"),
        hand("2h 3h 4h / 5h Jh Qh"),
        pile="7s 8s Js",
    )


@pytest.mark.parametrize(
    ("moves", "reply"),
    [
        ("attack 1", "keep 2d 2c 3c 5d 9d 9c"),
        ("attack 1, keep 2d 5d 9d Kd", "show 5d 9d Kd"),
        ("attack 1, keep, show", "hide Js"),
        ("attack 1, keep, show, hide Js", "attack 2"),
        ("attack 2", "defend 5h Jh Qh"),
        ("attack 2, defend", "raid 2h 3h 4h"),
    ],
)
def test_each_move_has_its_documented_default(moves, reply):
    assert answer(ShipTreasureBot, play(table(), moves)) == action(reply)


def test_the_default_keep_takes_a_win_that_is_not_among_the_lowest_cards():
    state = play(table("2d 3d 9d / 9h 9s 4d"), "attack 1")
    state.apply(answer(ShipTreasureBot, state))
    assert state.result.places == (1, 2, 2)


@pytest.mark.parametrize(
    ("treasure", "ship"), [("2d 5d 9d / Kd Ad", "9c Kd Ad"), ("4d 9d 9h / 9s", "2c 3c 4d")]
)
def test_the_default_refit_takes_the_highest_cards_that_spare_a_win(treasure, ship):
    state = play(table(treasure, wins=2), "attack 1")
    assert answer(ShipTreasureBot, state) == action(f"refit {ship}")
