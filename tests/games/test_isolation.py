"""No shared code knows a game, so that a plug-in can do all that a built-in game does."""

import re
from pathlib import Path

import grimp
import pytest

from arena.games.registry import BUILT_IN

ROOT = Path(__file__).parents[2]
RE_EXPORTS = {"arena_sdk", "arena_sdk.testing"}


def spellings(game):
    """Match a name however its words are joined: ship-treasure, ship_treasure or ShipTreasure."""
    return re.compile(game.replace("-", "[-_]?"), re.IGNORECASE)


def shared_files():
    for folder in (ROOT / "arena", ROOT / "sdk"):
        for path in folder.rglob("*"):
            name = path.relative_to(folder).as_posix()
            owned = any(spellings(game).search(name) for game in BUILT_IN)
            if path.suffix in (".py", ".js", ".css", ".html") and not owned:
                yield path.relative_to(ROOT).as_posix(), path.read_text("utf-8")


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("arena", "arena_sdk", cache_dir=None)


@pytest.mark.parametrize("game", BUILT_IN)
def test_only_a_games_own_modules_and_the_sdks_re_exports_import_it(graph, game):
    own = set(filter(spellings(game).search, graph.modules))
    importers = {each for module in own for each in graph.find_modules_that_directly_import(module)}
    assert own
    assert importers - own <= RE_EXPORTS


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_shared_file_quotes_a_games_name_or_a_path_with_it(game):
    quoted = re.compile(rf"""["'][\w./:]*{spellings(game).pattern}[\w./:]*["']""", re.IGNORECASE)
    found = {name for name, text in shared_files() if quoted.search(text)}
    assert found - {"sdk/arena_sdk/__init__.py", "sdk/arena_sdk/testing.py"} == {
        "arena/games/registry.py"
    }


def test_only_the_registry_knows_which_games_are_built_in():
    assert [name for name, text in shared_files() if "BUILT_IN" in text] == [
        "arena/games/registry.py"
    ]
