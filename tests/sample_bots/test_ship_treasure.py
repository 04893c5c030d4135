"""Ship & Treasure's sample bots: their ideas, their legality and their strength."""

import itertools

import pytest

from arena.games.ship_treasure.support.samples.brawler import Brawler
from arena.games.ship_treasure.support.samples.collector import Collector
from arena.games.ship_treasure.support.samples.navigator import Navigator, chance_to_beat
from arena.games.ship_treasure.support.samples.smuggler import Smuggler
from arena_sdk.ship_treasure import ShipTreasureBot
from arena_sdk.testing import play_match
from sample_bots.random import Random
from tests.games.ship_treasure.positions import action, answer, hand, play, position

SAMPLES = [Navigator, Collector, Brawler, Smuggler]


def wins(bot, rival, matches):
    """How many of the matches `bot` wins, with each of the two holding two seats of four."""
    seatings = itertools.cycle([[bot, rival] * 2, [rival, bot] * 2])
    return sum(
        seating[play_match("ship-treasure", seating, seed=seed).result.scores.index(1)] is bot
        for seed, seating in zip(range(matches), seatings, strict=False)
    )


@pytest.mark.parametrize("players", [2, 5, 10])
def test_the_samples_play_legally_until_one_wins(players):
    for seed in range(4):
        bots = list(itertools.islice(itertools.cycle(SAMPLES), seed, seed + players))
        assert 1 in play_match("ship-treasure", bots, seed=seed).result.scores


@pytest.mark.parametrize("bot", SAMPLES)
@pytest.mark.slow
def test_every_sample_beats_random(bot):
    assert wins(bot, Random, 8) >= 7


@pytest.mark.parametrize(
    ("stronger", "weaker"), [(Navigator, Smuggler), (Collector, ShipTreasureBot)]
)
@pytest.mark.slow
def test_the_stronger_bot_wins_most_matches(stronger, weaker):
    assert wins(stronger, weaker, 100) > 50


@pytest.mark.parametrize(("total", "ranks_beaten"), [(12, 0), (13, 1), (20, 8), (24, 12), (25, 13)])
def test_the_navigator_counts_the_hidden_ranks_that_it_would_beat(total, ranks_beaten):
    player = position(hand(), hand("", "4d 6d / As")).view(0).players[1]
    assert chance_to_beat(total, player) == ranks_beaten / 13


def test_the_navigator_attacks_the_ship_that_holds_its_fourth_card():
    hands = hand("9d 9c 9h", "Ks Qs As"), hand("", "2d 3d 4d"), hand("", "9s Jd Jc")
    assert answer(Navigator, position(*hands)) == action("attack 2")


@pytest.mark.parametrize(("bot", "ship"), [(Smuggler, "2d 3d Kd"), (Brawler, "Kd Ad Ac")])
def test_the_smuggler_defends_with_junk_and_the_brawler_with_its_best(bot, ship):
    state = play(position(hand("", "9s 8s 7s"), hand("2d 3d Kd / Ad Ac")), "attack 1")
    assert answer(bot, state) == action(f"defend {ship}")
