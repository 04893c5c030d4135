"""Turning a BOT into a program, or into a reference for the store to look up."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.manifest import DEFAULT_MAIN, MANIFEST
from arena.bots.source.samples import games_by_sample, sample, sample_names, samples_for
from arena.bots.source.snapshot import Program
from arena.bots.source.spec import BotSpec, check_name, name_from, path_exists
from arena.errors import InputError, did_you_mean
from arena.protocol.settings import Scalar
from arena.text import listed, printable


@dataclass(frozen=True)
class FoundBot:
    program: Program
    sample: bool
    """Whether it is a sample under the sample's own name."""
    notes: tuple[str, ...] = ()
    """What to tell the user about it, each a sentence."""


@dataclass(frozen=True)
class StoredRef:
    name: str
    number: int | None
    """The version, or None for the latest."""
    params: Mapping[str, Scalar]


def find_bot(spec: BotSpec, game_name: str) -> FoundBot | StoredRef:
    """Look for a path, then a sample; whatever else could be a name is left to the store."""
    if path_exists(spec.target):
        return _from_path(spec, game_name)
    if spec.target in sample_names(game_name):
        return _from_sample(spec, game_name)
    if re.search(r"[/\\]|\.(py|toml|zip|gz|tgz|tar)$", spec.target, re.IGNORECASE):
        raise InputError(_no_such_path(Path(spec.target)))
    return _stored(spec)


def _from_path(spec: BotSpec, game_name: str) -> FoundBot:
    # Not resolve(): a bot is named after the link that the user gave, not after its target.
    given = Path(spec.target)
    path = given.parent if given.name == MANIFEST and given.is_file() else given
    named = Path(os.path.abspath(path))  # noqa: PTH100
    if named.is_dir():
        own_name = named.name
    else:
        own_name = named.parent.name if named.name == DEFAULT_MAIN else named.stem
        own_name = own_name.removesuffix(".tar")
    snapshot, notes = snapshot_path(path)
    return users_bot(
        Program(spec.name or name_from(own_name), snapshot, spec.params), notes, game_name
    )


def _from_sample(spec: BotSpec, game_name: str) -> FoundBot:
    if spec.target not in samples_for(game_name):
        its_game = games_by_sample().get(spec.target)
        raise InputError(
            f"The sample bot {spec.target} plays {its_game}, not {game_name}. "
            f"The samples for {game_name} are {listed(samples_for(game_name))}."
        )
    program = replace(sample(spec.target, game_name), params=spec.params)
    if spec.name in (None, program.name):
        return FoundBot(program, sample=True)
    return users_bot(replace(program, name=spec.name or program.name), (), game_name)


def users_bot(program: Program, notes: tuple[str, ...], game_name: str) -> FoundBot:
    """A user's bot never merges with a sample, so it cannot have a sample's name."""
    if program.name.casefold() not in sample_names(game_name):
        return FoundBot(program, False, notes)
    name = f"my-{program.name}"
    note = f"{program.name} is the name of a sample bot, so yours is entered as {name}."
    return FoundBot(replace(program, name=name), False, (*notes, note))


def _stored(spec: BotSpec) -> StoredRef:
    name, at, version = spec.target.partition("@")
    if at and not re.fullmatch(r"latest|[1-9][0-9]{0,8}", version):
        raise InputError(
            f"{spec.target[:100]!r} is neither a file nor a version of a stored bot. Write a "
            "version as mybot@3 or mybot@latest."
        )
    if spec.name is not None:
        raise InputError(
            f"There is no file or folder called {printable(spec.target)}. NAME= names a path or "
            "a sample; a stored bot keeps its name."
        )
    return StoredRef(check_name(name), int(version) if version.isdigit() else None, spec.params)


def _no_such_path(path: Path) -> str:
    try:
        neighbours = [each.name for each in path.parent.iterdir()]
    except (OSError, ValueError):
        neighbours = []
    hint = did_you_mean(path.name, neighbours) or f" Paths start from {Path.cwd()}."
    return printable(f"There is no file or folder called {path}.{hint}")
