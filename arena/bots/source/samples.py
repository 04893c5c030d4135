"""The sample bots: those that a game offers, and those that play any game."""

import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path

import arena.games
from arena.bots.source.manifest import DEFAULT_MAIN, MANIFEST, manifest_for
from arena.bots.source.snapshot import Program, pack
from arena.errors import InputError
from arena.games.capabilities import broken, locate
from arena.games.registry import find_game, game_names
from arena.resources import shipped
from arena.text import listed

_LISTS = "samples.toml"


def default_samples(game_name: str) -> list[Program]:
    """Return those that play when no bot is named, strongest first."""
    return _listed(game_name, "default")


def competent_samples(game_name: str) -> list[Program]:
    """Return those that fill a field, strongest first."""
    return _listed(game_name, "competent")


def sample_names(game_name: str) -> list[str]:
    """Return the names that no other bot may take: those of Arena's samples, and this game's."""
    return sorted(_shipped() | _files(game_name))


def samples_for(game_name: str) -> list[str]:
    return sorted(_files(game_name))


def games_by_sample() -> dict[str, str]:
    """Return, for each sample's name, the first installed game that has one so called."""
    games: dict[str, str] = {}
    for game_name in game_names():
        with suppress(InputError):  # A broken plug-in must not stop the other games.
            games = dict.fromkeys(_files(game_name), game_name) | games
    return games


def sample(name: str, game_name: str | None = None) -> Program:
    """Return a game's sample, since two games may use one name, or else one that Arena ships."""
    return _program(name, (_files(game_name) if game_name else _shipped())[name])


def is_sample(program: Program) -> bool:
    """Whether a program is a sample exactly as this release ships it."""
    return program.name in _shipped() and sample(program.name).snapshot == program.snapshot


@cache
def _program(name: str, path: Path) -> Program:
    if path.is_dir():
        files = (file for file in path.rglob("*") if file.suffix != ".pyc" and file.name[0] != ".")
        named = {file.relative_to(path).as_posix(): file for file in files if file.is_file()}
        return Program(name, pack({inside: _source(file) for inside, file in named.items()}))
    return Program(name, pack({path.name: _source(path), MANIFEST: manifest_for(path.name)}))


def _source(file: Path) -> bytes:
    # A checkout on Windows may have changed the line ends, which must not make a new version.
    return file.read_bytes().replace(b"\r\n", b"\n") if file.suffix == ".py" else file.read_bytes()


@cache
def _files(game_name: str) -> dict[str, Path]:
    common = _found_in(shipped("sample_bots"))
    reference = find_game(game_name).capabilities.samples
    own = _found_in(locate(reference)) if reference else {}
    if taken := sorted(own.keys() & common.keys()):
        raise broken(reference, f"every game has {listed(taken)} already. Choose another name.")
    return own | common


@cache
def _shipped() -> dict[str, Path]:
    """Found by where they lie, since loading every game to ask it would slow each command."""
    folders = [shipped("sample_bots"), *Path(arena.games.__path__[0]).glob("*/support/samples")]
    return {name: path for folder in folders for name, path in _found_in(folder).items()}


def _found_in(folder: Path) -> dict[str, Path]:
    """Each sample's file, or its folder if it has several."""
    folders = (main.parent for main in folder.glob(f"*/{DEFAULT_MAIN}"))
    return {path.stem.replace("_", "-"): path for path in (*folder.glob("[!_]*.py"), *folders)}


def _listed(game_name: str, role: str) -> list[Program]:
    if (reference := find_game(game_name).capabilities.samples) is None:
        return [sample("random", game_name)]
    file, known = locate(reference) / _LISTS, samples_for(game_name)
    try:
        names = tomllib.loads(file.read_text("utf-8")).get(role)
    except (OSError, ValueError) as error:
        raise broken(reference, f"its {_LISTS} cannot be read: {error}") from error
    if not (isinstance(names, list) and names and all(name in known for name in names)):
        raise broken(reference, f"`{role}` in its {_LISTS} must list some of {listed(known)}.")
    return [sample(name, game_name) for name in names]
