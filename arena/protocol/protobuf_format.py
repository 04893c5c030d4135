"""Converting a game's dataclasses to and from protobuf messages that have the same fields.

| Python                 | protobuf                                             |
|------------------------|------------------------------------------------------|
| int, float, bool, str  | the same                                             |
| Card, tuple[Card, ...] | uint32, bytes                                        |
| an IntEnum             | an enum with the same numbers                        |
| tuple[X, ...]          | repeated X                                           |
| X or None              | optional X                                           |
| a dataclass            | a message with the same field names                  |
| a union of dataclasses | a message with one oneof; ShipSunk is its ship_sunk  |
"""

import dataclasses
import re
from collections.abc import Callable
from enum import IntEnum
from types import NoneType
from typing import Any, NamedTuple

from arena.games.cards import CARD_BY_CODE, Card
from arena.games.frozen import quick_constructor
from arena.protocol.shapes import field_types, item_type, members

Convert = Callable[[Any], Any]

_FEW_FIELDS = 5  # Up to here, making a quick constructor would cost more than it saves.


class _Conversion(NamedTuple):
    """Functions to and from what protobuf takes; None where the value passes as it is."""

    write: Convert | None
    read: Convert | None


def protobuf_format(
    annotation: Any, message: Any
) -> tuple[Callable[[Any], bytes], Callable[[bytes], Any]]:
    """Return the functions that encode and decode a type as the given message class."""
    write, read = _message(members(annotation), message.DESCRIPTOR)
    parse = message.FromString
    return (
        lambda value: message(**write(value)).SerializeToString(),
        lambda data: read(parse(data)),
    )


def _message(classes: tuple[Any, ...], descriptor: Any) -> tuple[Convert, Convert]:
    if len(classes) > 1:
        return _union(classes, descriptor)
    return _record(classes[0], descriptor)


def _union(classes: tuple[Any, ...], descriptor: Any) -> tuple[Convert, Convert]:
    names = {cls: re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower() for cls in classes}
    _require_same_fields(set(names.values()), descriptor)
    oneof = descriptor.oneofs[0].name
    writers, readers = {}, {}
    for cls, name in names.items():
        write_one, readers[name] = _record(cls, descriptor.fields_by_name[name].message_type)
        writers[cls] = name, write_one

    def write(value: Any) -> dict[str, Any]:
        name, write_one = writers[type(value)]
        return {name: write_one(value)}

    def read(message: Any) -> Any:
        name = message.WhichOneof(oneof)
        if name is None:
            raise ValueError(f"it sets none of {', '.join(readers)}")
        return readers[name](getattr(message, name))

    return write, read


def _record(cls: Any, descriptor: Any) -> tuple[Convert, Convert]:
    types = field_types(cls)
    _require_same_fields(set(types), descriptor)
    writers, readers = [], []
    for name, annotation in types.items():
        field = descriptor.fields_by_name[name]
        kinds = tuple(kind for kind in members(annotation) if kind is not NoneType)
        optional = NoneType in members(annotation)
        if optional and not field.has_presence:
            raise TypeError(f"{field.full_name} may be None, so it must be optional")
        conversion = _field(kinds, field)
        writers.append((name, conversion.write, field.has_presence))
        readers.append((name, conversion.read, optional))
    build = quick_constructor(cls) if len(types) > _FEW_FIELDS else cls

    def write(value: Any) -> dict[str, Any]:
        fields = {}
        for name, convert, has_presence in writers:
            item = getattr(value, name)
            if item is not None if has_presence else item:  # Protobuf omits the rest, but slowly.
                fields[name] = item if convert is None else convert(item)
        return fields

    def read(message: Any) -> Any:
        items: list[Any] = []
        for name, convert, optional in readers:
            if optional and not message.HasField(name):
                items.append(None)
            else:
                item = getattr(message, name)
                items.append(item if convert is None else convert(item))
        return build(*items)

    return write, read


def _field(kinds: tuple[Any, ...], field: Any) -> _Conversion:
    kind, card = kinds[0], CARD_BY_CODE.__getitem__
    if dataclasses.is_dataclass(kind):
        return _Conversion(*_message(kinds, field.message_type))
    if kind is Card:
        return _Conversion(None, card)
    if kind in (int, float, bool, str):
        return _Conversion(None, None)
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return _Conversion(None, {int(member): member for member in kind}.__getitem__)
    item = item_type(kind)
    if item is None:
        raise TypeError(f"{field.full_name}: {kind} has no protobuf form")
    if item is Card:
        return _Conversion(bytes, lambda data: tuple(map(card, data)))
    write, read = _field(members(item), field)
    # A slice is much quicker than iterating over a repeated field.
    return _Conversion(
        None if write is None else lambda items: list(map(write, items)),
        lambda items: tuple(items[:] if read is None else map(read, items[:])),
    )


def _require_same_fields(names: set[str], descriptor: Any) -> None:
    if differing := names ^ set(descriptor.fields_by_name):
        raise TypeError(f"{descriptor.full_name} and its Python type differ in {sorted(differing)}")
