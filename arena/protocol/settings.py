"""A game's options and a bot's parameters, on the wire and as text."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import TypeGuard

from arena.protocol.v1.referee_pb2 import Setting

Scalar = bool | int | float | str

_MOST_NAMES, _LONGEST_NAME = 64, 64


def canonical(values: Mapping[str, object]) -> str:
    """Return JSON that is the same text for the same options or parameters."""
    return json.dumps(dict(values), sort_keys=True, separators=(",", ":"))


def encode_settings(values: Mapping[str, Scalar]) -> list[Setting]:
    return [_setting(name, values[name]) for name in sorted(values)]


def decode_settings(settings: Iterable[Setting]) -> dict[str, Scalar]:
    return {each.name: getattr(each, each.WhichOneof("value") or "text") for each in settings}


def may_be_listed(name: object, given: Collection[str], read: Collection[str]) -> TypeGuard[str]:
    """Whether a name may join those that a bot has read. One that it was given always may."""
    if not isinstance(name, str):
        return False
    is_plain = len(name) <= _LONGEST_NAME and name.isprintable()
    return name in given or (is_plain and len(read) < _MOST_NAMES)


def _setting(name: str, value: Scalar) -> Setting:
    if isinstance(value, bool):
        return Setting(name=name, flag=value)
    if isinstance(value, int):
        return Setting(name=name, integer=value)
    if isinstance(value, float):
        return Setting(name=name, real=value)
    return Setting(name=name, text=value)
