"""Every block of Python in the authors' guides runs, and each bot in them plays."""

import re
from pathlib import Path

import pytest

from arena.bots.source.samples import competent_samples, sample, samples_for
from arena.bots.source.snapshot import unpack
from arena.games.registry import BUILT_IN, find_game
from arena.rulebook import rules_page
from arena_sdk import Bot
from arena_sdk.testing import ask, perudo_turn, play_match

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "docs/first-bot.md", "docs/writing-a-bot.md"]


def blocks(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(r"^```python\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def run(source):
    """Return what the source defines."""
    names = {"__name__": "guide"}
    exec(source, names)
    return [each for each in names.values() if getattr(each, "__module__", None) == "guide"]


def bots(defined):
    return [each for each in defined if isinstance(each, type) and issubclass(each, Bot)]


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(source, id=f"{page}-{number}")
        for page in PAGES
        for number, source in enumerate(blocks(page), start=1)
    ],
)
def test_a_block_runs_with_its_tests_and_its_bots_play_legally(source):
    defined = run(source)
    tests = [each for each in defined if each.__name__.startswith("test_")]
    assert tests or bots(defined) or "\nassert " in source, "this block proves nothing"
    for test in tests:
        test()
    for bot in bots(defined):
        if "time_left" in source:  # It thinks for most of a second over each move.
            ask(bot, perudo_turn("Ah Kh", others=[2]))
            continue
        for game in [bot.game] if bot.game else BUILT_IN:
            for seed in range(2):
                play_match(game, [bot] * find_game(game).default_players, seed=seed)


@pytest.mark.slow
def test_the_first_bot_beats_random():
    [first] = bots(run(blocks("docs/first-bot.md")[0]))
    [random] = bots(run(unpack(sample("random").snapshot.archive)["random.py"]))
    wins = 0
    for seed in range(40):
        seats = [random] * 4
        seats[seed % 4] = first
        places = play_match("ship-treasure", seats, seed=seed).result.places
        wins += places[seed % 4] == 1 and places.count(1) == 1
    assert wins >= 25  # An equal would win 10, and 25 less than once in a million tries.


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_rules_page_lists_every_sample_with_a_strategy_strongest_first(game):
    table = rules_page(find_game(game)).partition("| Bot | Strategy |")[2]
    names = re.findall(r"^\| \[?`(\w+)`", table, re.MULTILINE)
    assert {*names, "random"} == set(samples_for(game))
    strongest = ["search", *(each.name for each in competent_samples(game))]
    assert names[: len(strongest)] == strongest
