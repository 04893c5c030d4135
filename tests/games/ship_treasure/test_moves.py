"""Actions, their lists, and what an author is told about an illegal one."""

import copy
import pickle

import pytest

from arena.games.cards import cards
from arena.games.contract import IllegalAction
from arena.games.ship_treasure.moves import DefendChoices, Keep, Refit
from tests.games.ship_treasure.positions import action, hand, held, play, position


def test_several_cards_are_one_unordered_action():
    assert Keep(cards("Ah 2d")) == Keep(iter(cards("2d Ah"))) != Refit(cards("2d Ah"))
    assert repr(Keep(cards("Ah 2d"))) == "Keep(2♦ A♥)"


def test_identical_cards_make_no_extra_actions():
    state = play(
        position(hand("", "Ks Qs As"), hand("9d", "2d 2d 3d"), pile="4d 4d 5d"), "attack 1"
    )
    kept = ("", "2d", "3d", "2d 2d", "2d 3d", "2d 2d 3d")
    assert list(state.legal_actions()) == [Keep(cards(each)) for each in kept]
    assert list(play(state, "keep, show").legal_actions()) == [action("hide 4d"), action("hide 5d")]


def test_choices_can_be_copied_and_pickled():
    choices = DefendChoices(held("2d 3d 4d 5d"), 0, 3)
    assert list(copy.deepcopy(choices)) == list(pickle.loads(pickle.dumps(choices))) == [*choices]


@pytest.mark.parametrize(
    ("moves", "flaw"),
    [
        ("attack 0", "it must attack an opponent who has cards: seat 1 or 2"),
        ("attack 3", "it must attack an opponent who has cards: seat 1 or 2"),
        ("keep 2d", "it must attack now, with Attack(…)"),
        ("attack 2, attack 2", "it must defend now, with Defend(…)"),
        ("attack 2, defend 2h", "it must name 3 cards, or none to decline, not 1"),
        ("attack 2, defend, raid 2h", "it must name 2 to 3 cards, not 1"),
        ("attack 2, defend, raid 2h 5h", "5♥ is not among the target's face-up cards (2♥ 3♥ 4♥)"),
        ("attack 2, defend, raid 2h 9h", "9♥ is not among the target's face-up cards (2♥ 3♥ 4♥)"),
        ("attack 1, keep 5d 5d", "another 5♦ is not among its treasure and prize (2♣ 3♣ 4♣ 5♦"),
        ("attack 1, keep 2c 3c 4c 5d 6d 7d 8d", "it must name 0 to 6 cards, not 7"),
        ("attack 1, keep 2c 3c 4c 5d, show 2c 3c", "it must name exactly 3 cards, not 2"),
        ("attack 1, keep, show, hide Ks", "it must hide a card of its ship: 7♠, 8♠ or 9♠"),
        ("attack 1, keep, show, attack 0", "it must hide now, with Hide(…)"),
    ],
)
def test_an_illegal_move_is_refused_with_what_to_fix(moves, flaw):
    hands = hand("5d 6d 7d / 8d", "Ks Qs / As"), hand("9d", "2c 3c / 4c"), hand("2h 3h 4h / 5h")
    with pytest.raises(IllegalAction) as refusal:
        play(position(*hands, pile="7s 8s 9s"), moves)
    assert str(refusal.value).startswith(f"played {action(moves.split(',')[-1])!r}, but {flaw}")
