"""Chance. Stored matches replay through it, so the values pinned here must never change."""

import itertools
from collections import Counter

import pytest

from arena.games.cards import DECK, cards
from arena.games.chance import Chance, StackedChance, derive


def test_derive_gives_its_golden_values():
    # The first is also: printf '4:seed:0:deal' | openssl dgst -shake256 -xoflen 16
    assert derive(b"seed", "deal").hex() == "2d5a905f1685792e5af064af000563eb"
    assert derive(b"seed", "deal", 7, size=4).hex() == "87d04dbd"
    assert derive(b"", "é", 1, size=4).hex() == "683540ab"


def test_shuffles_give_their_golden_values():
    assert Chance(b"seed").shuffled(range(10), "deal") == [8, 3, 0, 7, 4, 5, 2, 9, 6, 1]
    assert tuple(Chance(bytes(16)).shuffled(DECK, "deal", 3)[:6]) == cards("Ac Qh 8s 10h 9d Jc")


def test_no_two_mixes_of_seed_purpose_and_index_run_together():
    mixes = list(itertools.product([b"", b"1", b"1:1", b":"], ["", "1", "1:", ":1"], [0, 1, 11]))
    assert len({derive(*mix) for mix in mixes}) == len(mixes)


def test_a_shuffle_does_not_depend_on_those_before_it():
    used = Chance(b"seed")
    first = used.shuffled(DECK, "deal", 1)
    assert used.shuffled(DECK, "deal", 2) == Chance(b"seed").shuffled(DECK, "deal", 2) != first


def test_every_order_is_about_as_likely():
    chance = Chance(b"seed")
    counts = Counter(tuple(chance.shuffled("abcd", "deal", index)) for index in range(4800))
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert len(counts) == 24
    assert chi_squared < 49.7  # Passed by 999 fair shuffles in 1,000.


def test_an_empty_pile_can_be_shuffled():
    assert Chance(b"seed").shuffled([], "discards") == []


def test_a_stacked_chance_gives_what_is_stacked_and_notes_every_shuffle():
    chance = StackedChance(b"seed", {("deal", 1): (2, 0, 1)})
    assert chance.shuffled(range(3), "deal", 1) == [2, 0, 1]
    free = chance.shuffled(range(10), "deal", 2)
    assert free == Chance(b"seed").shuffled(range(10), "deal", 2)
    assert chance.shuffles == {("deal", 1): (2, 0, 1), ("deal", 2): tuple(free)}


def test_a_stacked_shuffle_of_other_items_is_refused():
    with pytest.raises(ValueError, match="'deal' 0 does not hold"):
        StackedChance(stacked={("deal", 0): (1, 1, 2)}).shuffled([1, 2, 2], "deal")
