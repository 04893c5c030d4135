"""Finding a game by name, among ours and those that other packages add."""

import importlib
import re
import sys
from contextlib import redirect_stdout
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from arena.errors import InputError, did_you_mean
from arena.games.capabilities import Capabilities
from arena.games.contract import AnyGame, Game
from arena.text import listed

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "arena.games"

# Every rules version ever released stays listed, oldest first, so that its matches replay.
BUILT_IN = {
    "ship-treasure": ("arena.games.ship_treasure.game:ShipTreasure",),
    "perudo": ("arena.games.perudo.game:Perudo",),
    "partners": ("arena.games.partners.game:Partners",),
}

_DECLARATIONS = {
    **dict.fromkeys(("name", "title", "summary", "rules"), str),
    "version": int,
    "table_sizes": range,
    "default_players": int,
    "capabilities": Capabilities,
    **dict.fromkeys(("view_type", "action_type", "event_type"), object),
}


class BrokenPlugin(InputError):
    """An installed package offers a game that cannot be used."""


class Catalogue(NamedTuple):
    games: list[type[AnyGame]]
    """The latest version of each game that works."""
    broken: dict[str, str]
    """What is wrong with each plug-in that does not, by its name."""


def find_game(name: str, version: int | None = None) -> type[AnyGame]:
    """Return a game's class: the given version of its rules, or the latest."""
    versions = game_versions(name)
    if version is None:
        return versions[max(versions)]
    if version not in versions:
        raise InputError(
            f"Version {version} of the rules of {name} is not installed, only "
            f"{listed(sorted(versions))}. Upgrade the package that provides the game."
        )
    return versions[version]


def game_names() -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *sorted(_plugins())]))


def catalogue() -> Catalogue:
    found = Catalogue([], {})
    for name in game_names():
        try:
            found.games.append(find_game(name))
        except BrokenPlugin as error:
            found.broken[name] = str(error)
    for name in sorted(BUILT_IN.keys() & _plugins().keys()):
        found.broken[name] = f"The plug-in {name} is ignored: a built-in game has that name."
    return found


def entry_points_of(name: str) -> "list[EntryPoint]":
    """Return those that offer a game. A built-in game has none."""
    return [] if name in BUILT_IN else _plugins().get(name, [])


@cache
def _plugins() -> "dict[str, list[EntryPoint]]":
    from importlib.metadata import entry_points  # Slow, and needless for a built-in game.

    found: dict[str, list[EntryPoint]] = {}
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        found.setdefault(entry.name, []).append(entry)
    return found


@cache
def game_versions(name: str) -> dict[int, type[AnyGame]]:
    if name in BUILT_IN:
        return {game.version: game for target in BUILT_IN[name] for game in _load(target, name)}
    if name not in _plugins():
        names = game_names()
        raise InputError(
            f"There is no game called {name!r}.{did_you_mean(name, names)} "
            f"The games are {listed(names)}."
        )
    versions: dict[int, type[AnyGame]] = {}
    for target in (entry.value for entry in _plugins()[name]):
        try:
            with redirect_stdout(sys.stderr):  # What it prints must not land in our JSON.
                games = _load(target, name)
            for game in games:
                if versions.setdefault(game.version, game) is not game:
                    raise TypeError(f"two different classes claim version {game.version}")
        except (Exception, SystemExit) as error:
            raise BrokenPlugin(
                f"The plug-in {name} ({target}) is broken: {type(error).__name__}: {error}"
            ) from error
    return versions


def _load(target: str, name: str) -> list[type[AnyGame]]:
    """Import `module:attribute`, which is a Game class or a list of its versions."""
    module, _, attribute = target.partition(":")
    found = getattr(importlib.import_module(module.strip()), attribute.strip())
    games = list(found) if isinstance(found, list | tuple) and found else [found]
    for game in games:
        if not (isinstance(game, type) and issubclass(game, Game)):
            raise TypeError(f"{game!r} is not a subclass of Game")
        missing = [field for field in _DECLARATIONS if not hasattr(game, field)]
        if missing := missing + sorted(game.__abstractmethods__):
            raise TypeError(f"{game.__name__} lacks {listed(missing)}")
        for field, kind in _DECLARATIONS.items():
            if not isinstance(value := getattr(game, field), kind):
                raise TypeError(f"{field} is {value!r}, which is not of the type {kind.__name__}")
        if game.name != name:
            raise ValueError(f"the entry point is called {name}, but the game {game.name}")
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
            raise ValueError("a game's name is lower-case words joined by hyphens")
        game()  # The default table and options must be valid.
    return games
