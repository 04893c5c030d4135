"""A game's options and a bot's parameters, on the wire and as text."""

import json
from collections.abc import Iterable, Mapping

from arena.protocol.v1.referee_pb2 import Setting

Scalar = bool | int | float | str


def canonical(values: Mapping[str, object]) -> str:
    """Return JSON that is the same text for the same options or parameters."""
    return json.dumps(dict(values), sort_keys=True, separators=(",", ":"))


def encode_settings(values: Mapping[str, Scalar]) -> list[Setting]:
    return [_setting(name, values[name]) for name in sorted(values)]


def decode_settings(settings: Iterable[Setting]) -> dict[str, Scalar]:
    return {each.name: getattr(each, each.WhichOneof("value") or "text") for each in settings}


def _setting(name: str, value: Scalar) -> Setting:
    if isinstance(value, bool):
        return Setting(name=name, flag=value)
    if isinstance(value, int):
        return Setting(name=name, integer=value)
    if isinstance(value, float):
        return Setting(name=name, real=value)
    return Setting(name=name, text=value)
