"""Compact lists of legal actions."""

import itertools
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.cards import DECK, cards
from arena.games.choices import Choices, subsets


@dataclass(frozen=True)
class Squares(Choices[int]):
    size: int

    def __len__(self):
        return self.size

    def _at(self, index):
        return index**2


def test_choices_behave_as_the_list_that_they_stand_for():
    squares = Squares(5)
    assert list(squares) == [0, 1, 4, 9, 16]
    assert (squares[2], squares[-1], squares[1::2], squares[9:]) == (4, 16, [1, 9], [])
    assert (9 in squares, 8 in squares, squares.index(9)) == (True, False, 3)
    assert next(reversed(squares)) == 16


def test_one_action_is_built_without_the_others():
    assert Squares(10**15)[10**9] == 10**18


@pytest.mark.parametrize("index", [5, -6])
def test_an_index_out_of_range_says_how_many_actions_there_are(index):
    with pytest.raises(IndexError, match=f"there are 5 legal actions, so no index {index}"):
        Squares(5)[index]


def test_identical_cards_make_no_extra_subsets():
    assert subsets(cards("2d 2d 3d"), 1, 2) == ((0,), (2,), (0, 1), (0, 2))


@given(st.lists(st.sampled_from(DECK[:4]), max_size=7), st.integers(0, 3), st.integers(0, 8))
def test_subsets_gives_each_different_pick_once_and_the_smallest_first(pool, fewest, most):
    pool.sort()
    picks = [tuple(pool[i] for i in pick) for pick in subsets(pool, fewest, most)]
    every = {each for n in range(fewest, most + 1) for each in itertools.combinations(pool, n)}
    assert sorted(picks) == sorted(every)
    assert picks == sorted(picks, key=len)
