"""Searches over simulated duels, whose true strengths are known."""

import random

import pytest

from arena.ratings.comparison import Evidence
from arena.tuning.ranges import read_ranges
from arena.tuning.search import Duel, Search
from benchmarks.optimisers import BOTS, SEARCHES, losses

RANGES = read_ranges(["aim=0.0..1.0", "style=a,b,c", "rate=0.01..1:log", "width=1..9"], {})


def searched(elo, duels, seed=0, faults=lambda params: False):
    search, rng = Search(RANGES, bytes([seed])), random.Random(seed)
    while search.duels < duels:
        for pair in search.upcoming().values():
            first, second = map(search.params, pair)
            chance = 1 / (1 + 10 ** ((elo(second) - elo(first)) / 400))
            lead = sum(rng.random() < chance for _ in range(2)) - 1
            duel = Duel(pair, [[1, 2]] * 2, [faults(first), faults(second)], 0)
            search.hear(duel, Evidence(lead, 1))
    return search.findings()


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_planted_optimum_and_tells_it_from_the_decoys(seed):
    found = searched(lambda p: 80 * (p["style"] == "b") - 400 * abs(p["aim"] - 0.7), 2000, seed)
    assert found.best["style"] == "b" and found.best["aim"] == pytest.approx(0.7, abs=0.1)
    assert [each.name for each in found.ranked if each.mattered] == ["aim", "style"]
    assert found.ranked[1].worst.elo == pytest.approx(-80, abs=45)


def test_with_no_effect_to_find_it_seldom_marks_one():
    effects = [each for seed in range(20) for each in searched(lambda _: 0, 600, seed).effects]
    assert sum(each.mattered for each in effects) <= 0.05 * len(effects)


def test_a_value_that_always_faults_never_wins_and_an_edge_is_pointed_out():
    found = searched(lambda p: 600 * p["aim"], 500)
    assert found.ranked[0].in_words().endswith("better than 0.0, and at the end of the range")
    found = searched(lambda p: 600 * p["aim"], 500, faults=lambda p: p["aim"] > 0.9)
    assert 0.8 < found.best["aim"] <= 0.9 < min(found.ranked[0].dropped)


def test_it_beats_random_search_at_an_equal_number_of_matches():
    def loss(search):
        return losses(search, BOTS["two peaks, four decoys"], budget=1500, runs=6).mean()

    assert loss(*SEARCHES["Arena"]) < min(map(loss, SEARCHES["random search"])) / 2
