"""Dealing hidden cards under constraints."""

from collections import Counter
from random import Random

import pytest

from arena.games.cards import cards
from arena.games.partners.redeal import redeal
from tests.games.partners.positions import CLUBS, DIAMONDS, HEARTS, SPADES


def test_a_deal_is_found_even_where_the_first_guess_is_a_dead_end():
    voids = {(2, HEARTS), (0, SPADES), (1, CLUBS), (0, DIAMONDS), (1, DIAMONDS)}
    for seed in range(50):
        hands = redeal(cards("2h 2s 2c 2d"), {0: 1, 1: 1, 2: 2}, voids, (), None, Random(seed))
        assert [len(hand) for hand in hands.values()] == [1, 1, 2]
        assert not any((seat, card.suit) in voids for seat in hands for card in hands[seat])


def test_every_possible_deal_is_about_equally_likely():
    rng, voids = Random(1), {(0, HEARTS), (1, SPADES)}
    seen = Counter(
        str(redeal(cards("2h 2s 2c"), {0: 1, 1: 1, 2: 1}, voids, (), None, rng))
        for _ in range(1500)
    )
    assert len(seen) == 3
    assert all(430 < count < 570 for count in seen.values())


def test_an_impossible_deal_is_refused():
    with pytest.raises(ValueError, match="no deal"):
        redeal(cards("2h 3h"), {0: 1, 1: 1}, {(0, HEARTS)}, (), None, Random(1))
