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

Every move passes through here several times, so each dataclass gets two functions of its own, with
a term for each field. A message's bytes are its fields' bytes end to end, and most values recur. So
the writer joins pieces that protobuf has written before, in a third of the time of filling one in.
"""

import dataclasses
import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache, partial
from types import NoneType
from typing import Any, NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from arena.games.cards import CARD_BY_CODE, Card
from arena.games.frozen import compiled, quick_constructor
from arena.protocol.shapes import field_types, item_type, members

_PIECES_KEPT = 4096


class _Conversion(NamedTuple):
    write: Callable[[Any], bytes]
    read: Callable[[Any], Any]
    """Takes a parsed message."""


class _Field(NamedTuple):
    """Source for one field: `{0}` is the value or the message's field, and `{1}` is the helper."""

    write: str | None
    """An expression for its bytes, without their header; None if protobuf is to write it all."""
    read: str
    helper: Any = None


class _Pieces(dict[Any, bytes]):
    """What a function returns for each value, of which the latest are kept."""

    def __init__(self, make: Callable[[Any], bytes]) -> None:
        self.make = make

    def __missing__(self, value: Any) -> bytes:
        if len(self) >= _PIECES_KEPT:
            self.clear()
        piece = self[value] = self.make(value)
        return piece


def protobuf_format(
    annotation: Any, message: Any, *, checked: bool = False
) -> tuple[Callable[[Any], bytes], Callable[[bytes], Any]]:
    """Return the functions that encode and decode a type as the given message class.

    A `checked` encoder remembers only values of the declared type: 3.0 is not the 3 that it has
    seen, and a bot's array or tensor may have changed.
    """
    write, read = _message(members(annotation), message.DESCRIPTOR, checked)
    parse = message.FromString
    return write, lambda data: read(parse(data))


def _message(classes: tuple[Any, ...], descriptor: Any, checked: bool) -> _Conversion:
    if len(classes) > 1:
        return _union(classes, descriptor, checked)
    return _record(classes[0], descriptor, checked)


def _union(classes: tuple[Any, ...], descriptor: Any, checked: bool) -> _Conversion:
    names = {cls: re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower() for cls in classes}
    _require_same_fields(set(names.values()), descriptor)
    oneof = descriptor.oneofs[0].name
    writers, readers = {}, {}
    for cls, name in names.items():
        declared = descriptor.fields_by_name[name]
        write_one, readers[name] = _record(cls, declared.message_type, checked)
        writers[cls] = _Pieces(partial(_header, declared)), write_one

    def write(value: Any) -> bytes:
        headers, write_one = writers[type(value)]
        data = write_one(value)
        return headers[len(data)] + data

    def read(message: Any) -> Any:
        name = message.WhichOneof(oneof)
        if name is None:
            raise ValueError(f"it sets none of {', '.join(readers)}")
        return readers[name](getattr(message, name))

    return _Conversion(write, read)


@cache
def _record(cls: Any, descriptor: Any, checked: bool) -> _Conversion:
    types = field_types(cls)
    _require_same_fields(set(types), descriptor)
    scope: dict[str, Any] = {"card": CARD_BY_CODE.__getitem__, "build": quick_constructor(cls)}
    writes, reads = {}, []
    for name, annotation in types.items():
        declared = descriptor.fields_by_name[name]
        optional = NoneType in members(annotation)
        if optional and not declared.has_presence:
            raise TypeError(f"{declared.full_name} may be None, so it must be optional")
        kinds = tuple(kind for kind in members(annotation) if kind is not NoneType)
        repeated = item_type(kinds[0]) not in (None, Card)
        field = _field(members(item_type(kinds[0])) if repeated else kinds, declared, checked)
        helper, pieces, value, held = f"for_{name}", f"of_{name}", f"value.{name}", f"m.{name}"
        scope[helper] = field.helper

        if field.write is None:
            scope[pieces] = _Pieces(partial(_alone, GetMessageClass(descriptor), declared))
            write = f"{pieces}[{value}]"
            if checked:
                scope[f"type_{name}"] = None if repeated else kinds[0]
                write = f"({write} if type({value}) is type_{name} else {pieces}.make({value}))"
        else:
            scope[pieces] = _Pieces(partial(_header, declared))
            write = f"{pieces}[len(data := {field.write})] + data"
            write = write.format("each" if repeated else value, helper)
            if repeated:
                write = f"b''.join([{write} for each in {value}])"
            if repeated or (item_type(kinds[0]) is Card and not declared.has_presence):
                write = f"(b'' if {value} == () else {write})"
        writes[declared.number] = f"b'' if {value} is None else {write}" if optional else write

        read = field.read.format("each" if repeated else held, helper)
        if repeated:  # A slice is much quicker than iterating over a repeated field.
            each = f"{held}[:]" if read == "each" else f"[{read} for each in {held}[:]]"
            read = f"tuple({each})"
        reads.append(f"{read} if m.HasField({name!r}) else None" if optional else read)
    in_order = "".join(f"{writes[number]}, " for number in sorted(writes))
    return _Conversion(
        compiled(["value"], [f"return b''.join(({in_order}))"], scope),
        compiled(["m"], [f"return build({', '.join(reads)})"], scope),
    )


def _field(kinds: tuple[Any, ...], declared: Any, checked: bool) -> _Field:
    kind = kinds[0]
    if dataclasses.is_dataclass(kind):
        part = _message(kinds, declared.message_type, checked)
        return _Field("{1}.write({0})", "{1}.read({0})", part)
    if kind in (int, float, bool, str):
        return _Field(None, "{0}")
    if kind is Card:
        return _Field(None, "card({0})")
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return _Field(None, "{1}[{0}]", {int(member): member for member in kind})
    if item_type(kind) is Card:
        return _Field("bytes({0})", "tuple(map(card, {0}))")
    raise TypeError(f"{declared.full_name}: {kind} has no protobuf form")


def _alone(message_class: type[Message], declared: Any, value: Any) -> bytes:
    """A message with this one field."""
    message = message_class()
    if declared.is_repeated:
        getattr(message, declared.name).extend(value)
    elif declared.has_presence or value != declared.default_value:
        setattr(message, declared.name, value)
    return message.SerializeToString()


def _header(declared: Any, size: int) -> bytes:
    """What stands before a field's bytes: its number, "a length follows" and that length."""
    if not (size or declared.has_presence or declared.is_repeated):
        return b""
    return _varint(declared.number << 3 | 2) + _varint(size)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _require_same_fields(names: set[str], descriptor: Any) -> None:
    if differing := names ^ set(descriptor.fields_by_name):
        raise TypeError(f"{descriptor.full_name} and its Python type differ in {sorted(differing)}")
