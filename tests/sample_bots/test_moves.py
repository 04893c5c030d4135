"""The samples are everyone's yardstick, so they play the moves that they played in 0.1.0."""

import hashlib
import itertools
import sys

import pytest

from arena.games.partners.support.samples.detective import Detective
from arena.games.partners.support.samples.grabber import Grabber
from arena.games.partners.support.samples.teammate import Teammate
from arena.games.partners.support.samples.wallflower import Wallflower
from arena.games.perudo.support.samples.actuary import Actuary
from arena.games.perudo.support.samples.bluffer import Bluffer
from arena.games.perudo.support.samples.listener import Listener
from arena.games.ship_treasure.support.samples.brawler import Brawler
from arena.games.ship_treasure.support.samples.collector import Collector
from arena.games.ship_treasure.support.samples.navigator import Navigator
from arena.games.ship_treasure.support.samples.smuggler import Smuggler
from arena_sdk.testing import play_match

EXACTER_SUM = sys.version_info >= (3, 12)
"""From then on `sum` rounds floats less, which breaks some ties between near-certain bids anew."""

SAMPLES = {
    "perudo": [Listener, Actuary, Bluffer],
    "partners": [Detective, Teammate, Grabber, Wallflower],
    "ship-treasure": [Navigator, Smuggler, Collector, Brawler],
}


def digest(game, players, options):
    """A digest of all that happens in four matches, with each sample in the first seat in turn."""
    events = []
    for seed in range(4):
        bots = list(itertools.islice(itertools.cycle(SAMPLES[game]), seed, seed + players))
        events += play_match(game, bots, seed=seed, options=options).events
    return hashlib.sha256(repr(events).encode()).hexdigest()[:16]


@pytest.mark.parametrize(
    ("game", "players", "options", "as_released"),
    [
        ("perudo", 6, {}, "c26155e6b8b8d632" if EXACTER_SUM else "86fb39aacd08837a"),
        (
            "perudo",
            3,
            {"lives": 8, "interject": False},
            "b4438c6fc2d91529" if EXACTER_SUM else "7bf130e86c91da42",
        ),
        ("partners", 4, {}, "d041b968ffd60bc8"),
        ("partners", 5, {"jokers": True, "deals": 2}, "f019fae541b21a93"),
        ("partners", 6, {"scoring": "low", "deals": 2}, "23b55af59e625e7d"),
        ("ship-treasure", 4, {}, "038857835f2c78ce"),
        ("ship-treasure", 7, {}, "648e5dd9ccde1954"),
    ],
)
def test_the_samples_play_as_they_did_when_released(game, players, options, as_released):
    assert digest(game, players, options) == as_released
