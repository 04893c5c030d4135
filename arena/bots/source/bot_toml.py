"""Reading the bot.toml and requirements.txt that a bot's author wrote."""

import re
import shlex
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from packaging.requirements import InvalidRequirement, Requirement
from pydantic import BeforeValidator, Field, StrictInt, StrictStr

from arena.bots.source.freezing import ARENA_ITSELF, as_installable
from arena.bots.source.manifest import DEFAULT_MAIN, MANIFEST, REQUIREMENTS, LineSettings, Manifest
from arena.bots.source.prompt import read_prompt
from arena.errors import InputError
from arena.protocol.json_lines import MAX_LEGAL
from arena.textfiles.decoding import decode_text
from arena.textfiles.toml import parse_toml
from arena.textfiles.validation import Settings, Text, advice

_MAX_BYTES = 64 << 10
_MAX_DOTS = 1000
"""For a dotted key, tomllib takes memory as the square of its parts."""
# pip takes a name with one of these endings for a file.
_ARCHIVE = re.compile(r"\.(whl|zip|tar|tgz|tbz|txz|tlz|gz|bz2|xz|lz|lzma)$", re.IGNORECASE)


def _words(command: object) -> object:
    try:
        return shlex.split(command) if isinstance(command, str) else command
    except ValueError as error:
        raise ValueError(f"It cannot be read: {error}.") from None


_Texts = Annotated[tuple[StrictStr, ...], advice('Give a list of texts, as in ["…", "…"].')]
_Command = Annotated[_Texts, BeforeValidator(_words)]


def _whole(least: int, most: int) -> tuple[object, ...]:
    return Field(ge=least, le=most), advice(f"Give a whole number from {least} to {most:,}.")


class _BotToml(Settings):
    main: Text | None = None
    command: _Command | None = None
    build: _Command | None = None
    protocol: Annotated[Literal["grpc", "json"], advice('Choose "json" or "grpc".')] = "grpc"
    tables: Annotated[StrictInt, *_whole(1, 256)] = 1
    max_legal: Annotated[StrictInt, *_whole(0, 10_000)] = MAX_LEGAL
    prompt: Annotated[dict[str, Any], advice("Give a [prompt] table.")] | None = None
    game: Text | None = None
    requirements: _Texts = ()
    tune: Annotated[dict[str, Any], advice("Give a [tune] table.")] = Field(default={})


def declared_ranges(files: Mapping[str, bytes]) -> dict[str, Any]:
    """The [tune] table as it is written."""
    return _read(files).tune


def _read(files: Mapping[str, bytes]) -> _BotToml:
    text = _text(files, MANIFEST)
    if text.count(".") > _MAX_DOTS:
        raise InputError(
            f"{MANIFEST} has more than {_MAX_DOTS:,} dots. A long list of packages can go in "
            f"{REQUIREMENTS}."
        )
    return _BotToml.read(parse_toml(text, MANIFEST), MANIFEST)


def declared_manifest(files: Mapping[str, bytes]) -> Manifest:
    written = _read(files)
    declared = {
        *_requirements(written.requirements, MANIFEST),
        *_requirements(_text(files, REQUIREMENTS).replace("\\\n", "").splitlines(), REQUIREMENTS),
    }
    requirements = tuple(sorted(declared))
    _check_together(written)
    if written.prompt is not None:
        return Manifest(None, game=written.game, prompt=read_prompt(written.prompt, files))
    if written.command is None:
        main = (written.main or DEFAULT_MAIN).removeprefix("./")
        return Manifest(main, (), written.game, requirements)
    lines = LineSettings(written.tables, written.max_legal) if written.protocol == "json" else None
    return Manifest(None, written.command, written.game, requirements, written.build or (), lines)


def _check_together(written: _BotToml) -> None:
    given = written.model_fields_set
    if len(kinds := [key for key in ("main", "command", "prompt") if key in given]) > 1:
        raise InputError(f"{MANIFEST} has both {kinds[0]} and {kinds[1]}. Keep one.")
    for key, example in (("command", '["node", "bot.js"]'), ("build", '["make"]')):
        words = getattr(written, key)
        if words is not None and (not words or not words[0] or "\0" in "".join(words)):
            raise InputError(f"In {MANIFEST}, the {key} must name a program: {key} = {example}.")
    for key in sorted(given & {"build", "protocol"}) if written.command is None else ():
        raise InputError(f'In {MANIFEST}, {key} goes with a command, such as command = ["./bot"].')
    for key in sorted(given & {"tables", "max_legal"}) if written.protocol != "json" else ():
        raise InputError(f'In {MANIFEST}, {key.replace("_", "-")} goes with protocol = "json".')


def _text(files: Mapping[str, bytes], name: str) -> str:
    content = files.get(name, b"")
    if len(content) > _MAX_BYTES:
        raise InputError(f"{name} is over the limit of {_MAX_BYTES >> 10} KB.")
    return decode_text(content, name)[0]


def _requirements(lines: Iterable[str], source: str) -> list[str]:
    texts = (" ".join(re.sub(r"(^|\s)#.*", "", line).split()) for line in lines)
    wanted = (_requirement(text, source) for text in texts if text and not ARENA_ITSELF.match(text))
    return [str(each) for each in wanted if each]


def _requirement(text: str, source: str) -> Requirement | None:
    try:
        found = as_installable(Requirement(text))
        if found is None or (found.url is None and not _ARCHIVE.search(found.name)):
            return found
    except (InvalidRequirement, RecursionError):
        pass
    advice = (
        "Export the list without hashes."
        if "--hash" in text
        else "Give one package's name and perhaps a version, such as numpy>=2 or numpy==2.1.0, "
        "with no options, URLs or paths."
    )
    raise InputError(f"In {source}, the requirement {text[:100]!r} is not allowed. {advice}")
