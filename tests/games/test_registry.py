"""Finding games, with plug-ins that are really on the path of a fresh process."""

import json
import os
import subprocess
import sys

import pytest

from arena.errors import InputError
from arena.games.registry import BUILT_IN, find_game
from tests.plugins.offering import offer

GOOD = "from tests.games.tally import Tally\n"
BROKEN = {
    "no-import": ("import no_such_module", "ModuleNotFoundError: No module named 'no_such_module'"),
    "bad-syntax": ("def (", "SyntaxError"),
    "exits": ("raise SystemExit(3)", "SystemExit: 3"),
    "no-attribute": ("", "has no attribute 'Offered'"),
    "not-a-game": ("Offered = 7", "7 is not a subclass of Game"),
    "no-versions": ("Offered = []", "[] is not a subclass of Game"),
    "unfinished": (
        "from arena_sdk.plugin import Game\nclass Offered(Game): name = title = summary = 'x'",
        "lacks table_sizes, default_players, view_type, action_type, event_type, sample_state, "
        "start and twin",
    ),
    "misnamed": (GOOD + "Offered = Tally", "is called misnamed, but the game tally"),
    "Shouting": (GOOD + "class Offered(Tally): name = 'Shouting'", "lower-case words"),
    "sizes": (
        GOOD + "class Offered(Tally): name = 'sizes'; table_sizes = [2, 3, 4]",
        "table_sizes is [2, 3, 4], which is not of the type range",
    ),
    "no-summary": (
        GOOD + "class Offered(Tally): name = 'no-summary'; summary = None",
        "summary is None, which is not of the type str",
    ),
    "bad-default": (
        GOOD + "class Offered(Tally): name = 'bad-default'; default_players = 9",
        "is for 2 to 4 players, not 9",
    ),
    "same-version": (
        GOOD + "class A(Tally): name = 'same-version'\nclass B(A): pass\nOffered = [A, B]",
        "two different classes claim version 1",
    ),
    "perudo": (GOOD + "class Offered(Tally): name = 'perudo'", "a built-in game has that name"),
}
SOUND = GOOD + "print('loading')\nclass Second(Tally): version = 2\nOffered = [Second, Tally]"
SURVEY = """
import json
from arena.games.registry import catalogue, find_game
found = catalogue()
games = {game.name: game.__name__ for game in found.games}
print(json.dumps({"games": games, "broken": found.broken, "old": find_game("tally", 1).__name__}))
"""


def run_python(code, env=None):
    return subprocess.check_output([sys.executable, "-c", code], env=os.environ | (env or {}))


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    sources = {name: source for name, (source, _) in BROKEN.items()} | {"tally": SOUND}
    return json.loads(run_python(SURVEY, offer(tmp_path_factory.mktemp("plugins"), sources)))


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plug_in_is_reported_by_name_with_what_is_wrong(survey, name):
    assert survey["broken"][name].startswith(f"The plug-in {name} ")
    assert BROKEN[name][1] in survey["broken"][name]


def test_broken_plug_ins_do_not_stop_or_replace_the_other_games(survey):
    assert list(survey["games"]) == [*BUILT_IN, "tally"]
    assert survey["games"]["perudo"] == "Perudo"


def test_the_latest_version_is_the_default_and_an_older_one_is_still_found(survey):
    assert (survey["games"]["tally"], survey["old"]) == ("Second", "Tally")


def test_an_unknown_game_is_refused_with_the_nearest_and_the_list():
    with pytest.raises(InputError, match=r"Did you mean perudo\? The games are ship-treasure, "):
        find_game("Peruda")


def test_a_version_that_is_not_installed_is_refused_with_those_that_are():
    with pytest.raises(InputError, match=r"Version 99 of .* perudo is not installed, only 1"):
        find_game("perudo", 99)


def test_the_rules_import_only_the_standard_library():
    imported = run_python("""
import importlib, pkgutil, sys
before = set(sys.modules)
import arena.games
for module in pkgutil.walk_packages(arena.games.__path__, "arena.games."):
    if ".support." not in module.name:
        importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
""")
    assert set(imported.decode().split()) - sys.stdlib_module_names == {"arena"}
