"""How a bot is run: its bot.toml and requirements.txt, or the defaults."""

import json
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement

from arena.errors import InputError
from arena.text import printable
from arena.textfiles.decoding import decode_text
from arena.textfiles.toml import parse_toml
from arena.textfiles.validation import check_keys

MANIFEST = "bot.toml"
REQUIREMENTS = "requirements.txt"
DEFAULT_MAIN = "bot.py"

_KEYS = ("main", "command", "game", "requirements")
_MAX_BYTES = 64 << 10
_MAX_DOTS = 1000
"""For a dotted key, tomllib takes memory as the square of its parts."""
# pip takes a name with one of these endings for a file.
_ARCHIVE = re.compile(r"\.(whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz|lz|lzma)$", re.IGNORECASE)
# Arena is always there. `pip freeze` lists it with a path or a URL, and on the package index the
# names that it is imported by are not ours.
_ARENA_ITSELF = re.compile(
    r"arena([-_.](tournament|sdk))?(?![\w.-])|-e .*#egg=arena[-_]tournament$", re.IGNORECASE
)


@dataclass(frozen=True)
class Manifest:
    main: str | None
    """The file with the bot's class, or None if the bot has a command."""
    command: tuple[str, ...] = ()
    game: str | None = None
    requirements: tuple[str, ...] = ()


def manifest_for(main: str) -> bytes:
    """Return the bot.toml that makes a folder of a lone file."""
    return f"main = {json.dumps(main, ensure_ascii=False)}\n".encode(errors="replace")


def read_manifest(files: Mapping[str, bytes]) -> Manifest:
    """Work out how to run the bot with these files, or raise InputError."""
    text = _text(files, MANIFEST)
    if text.count(".") > _MAX_DOTS:
        raise InputError(
            f"{MANIFEST} has more than {_MAX_DOTS:,} dots. A long list of packages can go in "
            f"{REQUIREMENTS}."
        )
    settings = parse_toml(text, MANIFEST)
    check_keys(settings, _KEYS, MANIFEST)
    game = _one_text(settings, "game")
    declared = {
        *_requirements(_texts(settings, "requirements"), MANIFEST),
        *_requirements(_text(files, REQUIREMENTS).replace("\\\n", "").splitlines(), REQUIREMENTS),
    }
    requirements = tuple(sorted(declared))
    if "command" in settings:
        if "main" in settings:
            raise InputError(f"{MANIFEST} has both main and command. Keep one.")
        return Manifest(None, _command(settings), game, requirements)
    main = (_one_text(settings, "main") or DEFAULT_MAIN).removeprefix("./")
    if main not in files or "/" in main:
        raise InputError(
            f"There is no {printable(main)} at the top of the bot's folder, or .arenaignore leaves "
            f'it out. {MANIFEST} may name another file, as in main = "mybot.py", or a command, as '
            'in command = ["node", "bot.js"].'
        )
    if PurePosixPath(main).suffix.lower() not in ("", ".py", ".pyw"):
        raise InputError(
            f"In {MANIFEST}, main names a Python file. Any other program needs a command instead, "
            'as in command = ["node", "bot.js"].'
        )
    return Manifest(main, (), game, requirements)


def _text(files: Mapping[str, bytes], name: str) -> str:
    content = files.get(name, b"")
    if len(content) > _MAX_BYTES:
        raise InputError(f"{name} is over the limit of {_MAX_BYTES >> 10} KB.")
    return decode_text(content, name)[0]


def _one_text(settings: Mapping[str, Any], key: str) -> str | None:
    value = settings.get(key)
    if value is not None and not isinstance(value, str):
        raise InputError(f'In {MANIFEST}, {key} must be text in quotes: {key} = "…".')
    return value


def _texts(settings: Mapping[str, Any], key: str) -> list[str]:
    value = settings.get(key, [])
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise InputError(f'In {MANIFEST}, {key} must be a list of texts: {key} = ["…", "…"].')
    return value


def _command(settings: Mapping[str, Any]) -> tuple[str, ...]:
    line = settings["command"]
    try:
        words = shlex.split(line) if isinstance(line, str) else _texts(settings, "command")
    except ValueError as error:
        raise InputError(f"In {MANIFEST}, the command cannot be read: {error}.") from error
    if not words or not words[0] or "\0" in "".join(words):
        raise InputError(
            f'In {MANIFEST}, the command must name a program: command = ["node", "bot.js"].'
        )
    return tuple(words)


def _requirements(lines: Iterable[str], source: str) -> list[str]:
    texts = (" ".join(re.sub(r"(^|\s)#.*", "", line).split()) for line in lines)
    return [_requirement(text, source) for text in texts if text and not _ARENA_ITSELF.match(text)]


def _requirement(text: str, source: str) -> str:
    try:
        requirement = Requirement(text)
        if requirement.url is None and not _ARCHIVE.search(requirement.name):
            return str(requirement)
    except (InvalidRequirement, RecursionError):
        pass
    advice = (
        "Export the list without hashes."
        if "--hash" in text
        else "Give one package's name and perhaps a version, such as numpy>=2 or numpy==2.1.0, "
        "with no options, URLs or paths."
    )
    raise InputError(f"In {source}, the requirement {text[:100]!r} is not allowed. {advice}")
