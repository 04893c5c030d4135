"""The sample bots that ship with Arena."""

import tomllib
from functools import cache
from pathlib import Path

from arena.bots.source.manifest import DEFAULT_MAIN, MANIFEST, manifest_for
from arena.bots.source.snapshot import Program, pack
from arena.resources import shipped

ANY_GAME = "any"
_FALLBACK = ["random"]


def default_samples(game_name: str) -> list[Program]:
    """Return those that play when no bot is named, strongest first."""
    return _listed(game_name, "default")


def competent_samples(game_name: str) -> list[Program]:
    """Return those that fill a field, strongest first."""
    return _listed(game_name, "competent")


def sample_names() -> list[str]:
    """Return the samples' names, of every game. No other bot may take one."""
    return sorted(_files())


def samples_for(game_name: str) -> list[str]:
    return [name for name in sample_names() if sample_game(name) in (game_name, ANY_GAME)]


def sample_game(name: str) -> str:
    """Return the name of the game that a sample plays, or ANY_GAME."""
    return _files()[name].parent.name.replace("_", "-")


@cache
def sample(name: str) -> Program:
    path = _files()[name]
    if path.is_dir():
        return Program(name, pack({file.name: _source(file) for file in path.glob("*.py")}))
    return Program(name, pack({path.name: _source(path), MANIFEST: manifest_for(path.name)}))


def is_sample(program: Program) -> bool:
    """Whether a program is a sample exactly as this release ships it."""
    return program.name in _files() and sample(program.name).snapshot == program.snapshot


@cache
def _files() -> dict[str, Path]:
    """Each sample's file, or its folder if it has several."""
    root = shipped("sample_bots")
    folders = (main.parent for main in root.glob(f"*/*/{DEFAULT_MAIN}"))
    return {path.stem.replace("_", "-"): path for path in (*root.glob("*/[!_]*.py"), *folders)}


def _source(file: Path) -> bytes:
    # A checkout on Windows may have changed the line ends, which must not make a new version.
    return file.read_bytes().replace(b"\r\n", b"\n")


def _listed(game_name: str, role: str) -> list[Program]:
    file = shipped("sample_bots") / game_name.replace("-", "_") / "samples.toml"
    names = tomllib.loads(file.read_text("utf-8"))[role] if file.is_file() else _FALLBACK
    return [sample(name.replace("_", "-")) for name in names]
