"""Bids as a bot's author builds them."""

import numpy as np
import pytest

from arena.games.cards import Suit
from arena.games.perudo.moves import Bid
from tests.games.perudo.positions import actions, play, table


def test_a_bid_prints_as_code_and_as_words():
    bid = Bid(1, Suit.HEARTS, exact=True)
    assert (repr(bid), str(bid)) == ("Bid(1, Suit.HEARTS, exact=True)", "exactly 1 heart")


def test_a_bid_made_of_numpy_values_holds_plain_ones():
    bid = Bid(np.int64(3), Suit.CLUBS, np.True_)
    assert (type(bid.number), type(bid.exact)) == (int, bool)


@pytest.mark.parametrize(
    ("number", "suit", "advice"),
    [(2.0, Suit.CLUBS, "whole number"), (2, "clubs", "Suit.HEARTS"), (Suit.CLUBS, 2, "a Suit")],
)
def test_a_bid_of_the_wrong_types_fails_where_it_is_built(number, suit, advice):
    with pytest.raises(TypeError, match=advice):
        Bid(number, suit)


def test_the_cheapest_bid_in_each_suit_is_legal_or_none():
    state = play(table("2h", "3h"), "1c")
    assert [state.view(1).cheapest_bid(suit) for suit in Suit] == actions("2d 2c 1h 1s")
    play(state, "2h")
    assert [state.view(0).cheapest_bid(suit) for suit in Suit] == [None] * 3 + actions("2s")
