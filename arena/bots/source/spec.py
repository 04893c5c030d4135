"""The BOT syntax of the command line: `[NAME=]TARGET[:key=value,…]`."""

import math
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from arena.errors import InputError
from arena.protocol.settings import Scalar

MAX_NAME_LENGTH = 64
MAX_PARAMS_LENGTH = 2000

_RESERVED_IN_NAMES = "@:=/\\"
_JOINER = re.compile(r"(?<=[^\x00-\x7f])[\u200c\u200d](?=[^\x00-\x7f])")
"""Emoji and Persian need these between letters. Elsewhere one would only disguise a name."""
_KEY = r"[^\W\d][\w.-]*"
_INTEGER = re.compile(r"[+-]?(0|[1-9][0-9]*)")
_REAL = re.compile(r"[+-]?(([0-9]+\.[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|[0-9]+e[+-]?[0-9]+)", re.I)


@dataclass(frozen=True)
class BotSpec:
    name: str | None
    """What `NAME=` asked for."""
    target: str
    """A path, a sample's name, or a stored bot with or without `@version`."""
    params: Mapping[str, Scalar] = field(default_factory=dict)


def parse_spec(text: str) -> BotSpec:
    """Split a BOT. Where it can be read in several ways, the longest existing path wins."""
    if len(text) > 4096 + MAX_PARAMS_LENGTH:
        raise InputError(f"{text[:60]!r}… is too long to be a bot.")
    readings = list(_readings(text))
    existing = [reading for reading in readings if path_exists(reading[1])]
    name, target, params = (
        max(existing, key=lambda reading: len(reading[1])) if existing else readings[-1]
    )
    if not target.strip():
        raise InputError(f"{text!r} names no bot. Write mybot.py, or NAME=mybot.py:key=value.")
    return BotSpec(
        None if name is None else check_name(name),
        os.path.expanduser(target) if not os.path.exists(target) else target,  # noqa: PTH110, PTH111
        {} if params is None else parse_params(params),
    )


def path_exists(text: str) -> bool:
    """Like Path.exists, but false for "" and for text that cannot be a path at all."""
    return os.path.exists(text) or os.path.exists(os.path.expanduser(text))  # noqa: PTH110, PTH111


def _readings(text: str) -> Iterator[tuple[str | None, str, str | None]]:
    """Yield each (name, target, params). The last is the reading when no path exists."""
    named = re.match(r"([^:=/\\]*)=(.*)", text, re.DOTALL)
    for name, rest in [(None, text), *([(named[1], named[2])] if named else [])]:
        yield name, rest, None
        drive = re.match(r"[A-Za-z]:[\\/]", rest)
        for position in reversed(range(drive.end() if drive else 0, len(rest))):
            if rest[position] == ":":
                yield name, rest[:position], rest[position + 1 :]


def parse_params(text: str) -> dict[str, Scalar]:
    """Read `depth=3,style=bold`. A comma that no `key=` follows belongs to the value."""
    if len(text) > MAX_PARAMS_LENGTH:
        raise InputError(f"A bot's parameters may have {MAX_PARAMS_LENGTH:,} characters at most.")
    params: dict[str, Scalar] = {}
    for pair in re.split(rf",\s*(?={_KEY}\s*=)", text.removesuffix(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (equals and re.fullmatch(_KEY, key) and value.isprintable()):
            raise InputError(
                f"{pair!r} is not a parameter. After a bot and a colon come key=value pairs, "
                "as in mybot.py:depth=3,style=bold."
            )
        if key in params:
            raise InputError(f"The parameter {key} is given twice. Keep one.")
        params[key] = read_value(key, value)
    return params


def spell_params(params: Mapping[str, Scalar]) -> str:
    """Write parameters as `parse_params` reads them."""
    return ",".join(f"{key}={spell_param(value)}" for key, value in params.items())


def with_params(text: str, params: Mapping[str, Scalar]) -> str:
    """Return a BOT that is like this one but for some parameters."""
    spec = parse_spec(text)
    name = f"{spec.name}=" if spec.name else ""
    return f"{name}{spec.target}:{spell_params({**spec.params, **params})}"


def spell_param(value: Scalar) -> str:
    if not isinstance(value, str):
        return repr(value).lower()
    return value if value.isidentifier() and read_value("", value) == value else f"'{value}'"


def read_value(key: str, value: str) -> Scalar:
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        return value[1:-1]
    if value.lower() in ("true", "false"):
        return value.lower() == "true"
    if _INTEGER.fullmatch(value):
        if -(1 << 63) <= int(value) < 1 << 63:
            return int(value)
    elif not _REAL.fullmatch(value):
        return value
    elif math.isfinite(float(value)):
        return float(value)
    raise InputError(
        f"The parameter {key} is too large a number for 64 bits. To pass it as text, put it in "
        f"quotes that the shell keeps: \"{key}='…'\"."
    )


def check_name(name: str) -> str:
    """Return a bot's name in its one spelling, or raise InputError."""
    name = unicodedata.normalize("NFC", name.strip())
    letters = _JOINER.sub("", name)
    if not 0 < len(name) <= MAX_NAME_LENGTH or not all(map(_suits_a_name, letters)):
        raise InputError(
            f"A bot cannot be called {name[:80]!r}. A name is 1 to {MAX_NAME_LENGTH} printable "
            f"characters, with none of {' '.join(_RESERVED_IN_NAMES)} among them."
        )
    return name


def name_from(file_name: str) -> str:
    """Make a valid name out of that of a file or a folder."""
    letters = unicodedata.normalize("NFC", file_name.strip())
    name = "".join(letter if _suits_a_name(letter) else "-" for letter in letters)
    return name[:MAX_NAME_LENGTH].strip() or "bot"


def _suits_a_name(letter: str) -> bool:
    return letter.isprintable() and letter not in _RESERVED_IN_NAMES
