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

Every move passes through here several times, so each dataclass gets two functions of its own with
a line for each field, which are two to three times as fast as a loop over the fields.
"""

import dataclasses
import re
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from types import NoneType
from typing import Any, NamedTuple

from arena.games.cards import CARD_BY_CODE, Card
from arena.games.frozen import compiled, quick_constructor
from arena.protocol.shapes import field_types, item_type, members


class _Conversion(NamedTuple):
    write: Callable[[Any, Any], None]
    """Fills in an empty message, the second argument, from a value."""
    read: Callable[[Any], Any]


class _Field(NamedTuple):
    """Source for one field, in which `{0}` is the message's field and `{1}` is the helper."""

    write: str
    """A statement that stores `item`."""
    read: str
    """An expression for the value."""
    unset: str | None
    """The value that protobuf leaves out anyway, but slowly."""
    helper: Any = None


def protobuf_format(
    annotation: Any, message: Any
) -> tuple[Callable[[Any], bytes], Callable[[bytes], Any]]:
    """Return the functions that encode and decode a type as the given message class."""
    write, read = _message(members(annotation), message.DESCRIPTOR)
    parse = message.FromString

    def encode(value: Any) -> bytes:
        write(value, filled := message())
        data: bytes = filled.SerializeToString()
        return data

    return encode, lambda data: read(parse(data))


def _message(classes: tuple[Any, ...], descriptor: Any) -> _Conversion:
    if len(classes) > 1:
        return _union(classes, descriptor)
    return _record(classes[0], descriptor)


def _union(classes: tuple[Any, ...], descriptor: Any) -> _Conversion:
    names = {cls: re.sub(r"(?<=.)(?=[A-Z])", "_", cls.__name__).lower() for cls in classes}
    _require_same_fields(set(names.values()), descriptor)
    oneof = descriptor.oneofs[0].name
    writers, readers = {}, {}
    for cls, name in names.items():
        write_one, readers[name] = _record(cls, descriptor.fields_by_name[name].message_type)
        writers[cls] = name, write_one

    def write(value: Any, message: Any) -> None:
        name, write_one = writers[type(value)]
        part = getattr(message, name)
        part.SetInParent()
        write_one(value, part)

    def read(message: Any) -> Any:
        name = message.WhichOneof(oneof)
        if name is None:
            raise ValueError(f"it sets none of {', '.join(readers)}")
        return readers[name](getattr(message, name))

    return _Conversion(write, read)


@cache
def _record(cls: Any, descriptor: Any) -> _Conversion:
    types = field_types(cls)
    _require_same_fields(set(types), descriptor)
    scope = {"card": CARD_BY_CODE.__getitem__, "build": quick_constructor(cls)}
    writes, reads = ["pass"], []
    for name, annotation in types.items():
        declared = descriptor.fields_by_name[name]
        optional = NoneType in members(annotation)
        if optional and not declared.has_presence:
            raise TypeError(f"{declared.full_name} may be None, so it must be optional")
        field = _field(tuple(k for k in members(annotation) if k is not NoneType), declared)
        scope[helper := f"for_{name}"] = field.helper
        write, read = (code.format(f"message.{name}", helper) for code in (field.write, field.read))
        writes.append(f"item = value.{name}")
        if optional:
            writes += ["if item is not None:", f"    {write}"]
            reads.append(f"{read} if message.HasField({name!r}) else None")
        else:
            writes += [f"if item != {field.unset}:", f"    {write}"] if field.unset else [write]
            reads.append(read)
    return _Conversion(
        compiled(["value", "message"], writes, scope),
        compiled(["message"], [f"return build({', '.join(reads)})"], scope),
    )


def _field(kinds: tuple[Any, ...], declared: Any) -> _Field:
    kind = kinds[0]
    if dataclasses.is_dataclass(kind):
        part = _message(kinds, declared.message_type)
        return _Field("{0}.SetInParent(); {1}.write(item, {0})", "{1}.read({0})", None, part)
    if kind in (int, float, bool, str):
        return _Field("{0} = item", "{0}", repr(kind()))
    if kind is Card:
        return _Field("{0} = item", "card({0})", None)
    if isinstance(kind, type) and issubclass(kind, IntEnum):
        return _Field("{0} = item", "{1}[{0}]", None, {int(member): member for member in kind})
    item = item_type(kind)
    if item is None:
        raise TypeError(f"{declared.full_name}: {kind} has no protobuf form")
    if item is Card:
        return _Field("{0} = bytes(item)", "tuple(map(card, {0}))", "()")
    return _repeated(members(item), declared)


def _repeated(kinds: tuple[Any, ...], declared: Any) -> _Field:
    # A slice is much quicker than iterating over a repeated field.
    if dataclasses.is_dataclass(kinds[0]):
        write = "for each in item: {1}.write(each, {0}.add())"
        part = _message(kinds, declared.message_type)
        return _Field(write, "tuple(map({1}.read, {0}[:]))", "()", part)
    one = _field(kinds, declared)
    write = "{0}.extend(map(bytes, item))" if item_type(kinds[0]) is Card else "{0}.extend(item)"
    if one.read == "{0}":
        return _Field(write, "tuple({0}[:])", "()")
    read = one.read.format("each", "{1}")
    return _Field(write, f"tuple([{read} for each in {{0}}[:]])", "()", one.helper)


def _require_same_fields(names: set[str], descriptor: Any) -> None:
    if differing := names ^ set(descriptor.fields_by_name):
        raise TypeError(f"{descriptor.full_name} and its Python type differ in {sorted(differing)}")
