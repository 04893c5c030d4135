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

from arena.games.cards import CARD_BY_CODE, Card
from arena.games.frozen import compiled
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


def json_text(value: Any, written: dict[int, tuple[str, object]]) -> str:
    """Return `to_json(value)` as compact ASCII text, several times faster than `json.dumps` can.

    `written` starts empty, and keeps the text of each frozen object for when it is met again.
    """
    return _WRITERS[type(value)](value, written)


def _dumped(value: Any, written: object = None) -> str:
    return json.dumps(to_json(value), separators=(",", ":"))


class _Writers(dict[type, Callable[[Any, Any], str]]):
    def __missing__(self, cls: Any) -> Callable[[Any, Any], str]:
        writer: Callable[[Any, Any], str] = _dumped
        if issubclass(cls, Enum):
            text = cache(_dumped)
            writer = lambda member, written: text(member)  # noqa: E731
        elif not issubclass(cls, int | float | str) and dataclasses.is_dataclass(cls):
            writer = _dataclass_writer(cls)
        self[cls] = writer
        return writer


def _dataclass_writer(cls: Any) -> Any:
    names = [field.name for field in dataclasses.fields(cls)]
    if "type" in names or not cls.__dataclass_params__.frozen:
        return _dumped
    labels = {f"label{i}": f",{json.dumps(name)}:" for i, name in enumerate(names)}
    fields = "".join(
        f"{{{label}}}{{(x if type(x := value.{name}) is int else writers[type(x)](x, written))}}"
        for label, name in zip(labels, names, strict=True)
    )
    body = [
        "if known := written.get(id(value)): return known[0]",
        f"text = f'{{start}}{fields}}}}}'",
        "written[id(value)] = text, value",  # While the value is held, no other can have its id.
        "return text",
    ]
    start = '{"type":' + json.dumps(cls.__name__)
    return compiled(["value", "written"], body, {"writers": _WRITERS, "start": start, **labels})


def _list_text(items: Any, written: Any) -> str:
    texts = [_WRITERS[type(item)](item, written) for item in items]
    return f"[{','.join(texts)}]"


def _tuple_text(items: Any, written: Any) -> str:
    if not items:
        return "[]"
    if known := written.get(id(items)):
        return str(known[0])
    text = "["
    for item in items:
        if (kind := type(item)) is Card:
            text += _CARD_TEXTS[item]
        elif kind is int:
            text += str(item)
        else:
            text += _WRITERS[kind](item, written)
        text += ","
    text = text.removesuffix(",") + "]"
    written[id(items)] = text, items
    return text


_CARD_TEXTS = {card: _dumped(card) for card in CARD_BY_CODE.values()}
_WRITERS = _Writers(
    {
        Card: lambda card, written: _CARD_TEXTS[card],
        int: lambda number, written: str(number),
        bool: lambda truth, written: "true" if truth else "false",
        NoneType: lambda nothing, written: "null",
        tuple: _tuple_text,
        list: _list_text,
    }
)


def from_json(annotation: Any, data: Any) -> Any:
    """Build a value of the given type, or raise ValueError if the data is not one."""
    if annotation is Card and isinstance(data, str):
        return Card(data)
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
