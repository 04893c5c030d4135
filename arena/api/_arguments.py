"""Turning Python's arguments into what the command line would have been given."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from arena.authoring.classes.snapshot import snapshot_class
from arena.bots.source.snapshot import Program
from arena.bots.source.spec import check_name, parse_spec, spell_param
from arena.cli.render.output import without_password
from arena.errors import InputError
from arena.games.registry import find_game
from arena.protocol.settings import Scalar
from arena.store.bots import split_reference
from arena.text import excerpt
from arena_sdk import Bot

StrPath: TypeAlias = str | os.PathLike[str]
Unnamed: TypeAlias = StrPath | type[Bot]
OneBot: TypeAlias = Unnamed | Mapping[str, Unnamed]
Bots: TypeAlias = OneBot | Iterable[OneBot]
Time: TypeAlias = float | str
Ranges: TypeAlias = Mapping[str, str | Sequence[Scalar]]


def flags(arguments: Mapping[str, Any], *others: str) -> dict[str, object]:
    """All of a function's arguments but some, by their flags. None is one that was not given."""
    return {
        name.replace("_", "-"): None if value is False else value
        for name, value in arguments.items()
        if name not in ("db", "resume", *others)
    }


def path_text(given: StrPath | None) -> str | None:
    return None if given is None else os.fspath(given)


def db_argument(db: StrPath | None) -> str:
    """To end a call that the user is to paste."""
    return "" if db is None else f", db={without_password(os.fspath(db))!r}"


def bot_arguments(given: Bots | None, game: str | None) -> list[str | Program]:
    if given is None:
        return []
    if isinstance(given, Mapping):
        return [_bot(bot, check_name(str(name)), game) for name, bot in given.items()]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return [bot for each in given for bot in bot_arguments(each, game)]
    return [_bot(given, None, game)]


def one_bot(given: OneBot | None, game: str | None) -> list[str | Program]:
    if len(found := bot_arguments(given, game)) > 1:
        raise InputError(f"One bot is wanted here, not {len(found)}.")
    return found


def _bot(given: object, name: str | None, game: str | None) -> str | Program:
    if isinstance(given, type):
        snapshot = snapshot_class(given, game and find_game(game).name)
        return Program(name or check_name(given.__name__), snapshot)
    if isinstance(given, Bot):
        raise InputError(f"Give the class {type(given).__name__} itself, not an instance of it.")
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"{excerpt(repr(given))} is not a bot. Give a class, a path or a name.")
    text = os.fspath(given)
    is_its_own = name is None or split_reference(parse_spec(text).target)[0] == name
    return text if is_its_own else f"{name}={text}"


def range_flags(ranges: Ranges | None) -> list[str] | None:
    """A pair of numbers gives the ends of a range, and any other sequence its values."""
    if ranges is None:
        return None
    if not isinstance(ranges, Mapping):
        raise InputError('Give params by name, as in {"bluff": (0.0, 0.5)}.')
    return [f"{name}={_range(given)}" for name, given in ranges.items()]


def _range(given: object) -> str:
    if isinstance(given, Iterable) and not isinstance(given, str | range):
        plain = [each.item() if hasattr(each, "item") else each for each in given]  # From numpy.
        given = tuple(plain) if isinstance(given, tuple) else plain
    match given:
        case tuple([int() | float() as low, int() | float() as high]) if type(low) is not bool:
            return f"{low}..{high}"
        case range(start=low, stop=stop, step=1):
            return f"{low}..{stop - 1}"
        case Iterable() if not isinstance(given, str):
            return ",".join(map(spell_param, given))
    return str(given)
