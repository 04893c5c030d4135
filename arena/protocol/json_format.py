"""Converting a game's types to and from JSON: a plug-in's wire format, and what --json shows.

A dataclass is an object with its class's name under "type", a card is text such as "10♥", an
enum's member is its name in lower case, and a tuple is an array.
"""

import dataclasses
import json
import typing
from collections.abc import Callable
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any

from arena.games.cards import Card
from arena.protocol.shapes import field_types, item_type, members

_field_types = cache(field_types)


def to_json(value: Any) -> Any:
    """Return a view, action or event as plain lists, dicts and scalars."""
    if isinstance(value, Card):
        return repr(value)
    if isinstance(value, Enum):
        return value.name.lower()
    if value is None or isinstance(value, int | float | str):
        return value
    if dataclasses.is_dataclass(value):
        fields = {f.name: to_json(getattr(value, f.name)) for f in dataclasses.fields(value)}
        if "type" in fields:
            raise TypeError(f"{type(value).__name__} cannot have a field called type")
        return {"type": type(value).__name__, **fields}
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    raise TypeError(f"{type(value).__name__} has no JSON form; use a tuple or a frozen dataclass")


def from_json(annotation: Any, data: Any) -> Any:
    """Build a value of the given type, or raise ValueError if the data is not one."""
    kinds = members(annotation)
    if isinstance(data, dict):  # It names its class, so any complaint should be about that one.
        kinds = tuple(k for k in kinds if getattr(k, "__name__", "") == data.get("type")) or kinds
    *others, last = kinds
    for kind in others:
        try:
            return _read(kind, data)
        except ValueError:
            continue
    return _read(last, data)


def _read(kind: Any, data: Any) -> Any:
    if kind in (int, bool, str, NoneType):
        if type(data) is kind:
            return data
    elif kind is float:
        if type(data) in (int, float):
            return data
    elif typing.get_origin(kind) is typing.Literal:
        if any(type(data) is type(value) and data == value for value in typing.get_args(kind)):
            return data
    elif typing.get_origin(kind) is tuple:
        if isinstance(data, list):
            item = item_type(kind)
            kinds = [item] * len(data) if item else typing.get_args(kind)
            return tuple(from_json(*pair) for pair in zip(kinds, data, strict=True))
    elif kind is Card:
        if isinstance(data, str):
            return Card(data)
    elif isinstance(kind, type) and issubclass(kind, Enum):
        for member in kind:
            if member.name.lower() == data:
                return member
    elif isinstance(kind, type) and dataclasses.is_dataclass(kind):
        types = _field_types(kind)
        if isinstance(data, dict) and data.get("type") == kind.__name__:
            if data.keys() == {"type", *types}:
                return kind(**{name: from_json(types[name], data[name]) for name in types})
            raise ValueError(f"{kind.__name__} has the fields {', '.join(types) or 'type only'}")
    else:
        raise TypeError(f"{kind} has no JSON form; use a tuple or a frozen dataclass")
    raise ValueError(f"{data!r:.60} is not of the type {getattr(kind, '__name__', kind)}")


def json_format(annotation: Any) -> tuple[Callable[[Any], bytes], Callable[[bytes], Any]]:
    """Return the functions that encode and decode a type as UTF-8 JSON."""
    dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    return (
        lambda value: dump(to_json(value)).encode(),
        lambda data: from_json(annotation, json.loads(data)),
    )
