"""Reading the type annotations from which both codecs are derived."""

import dataclasses
import types
import typing
from typing import Any


def members(annotation: Any) -> tuple[Any, ...]:
    """The alternatives of a union; any other type is its own only alternative."""
    is_union = typing.get_origin(annotation) in (types.UnionType, typing.Union)
    return typing.get_args(annotation) if is_union else (annotation,)


def field_types(cls: Any) -> dict[str, Any]:
    """The type of each field of a dataclass, in order."""
    hints = typing.get_type_hints(cls)
    return {field.name: hints[field.name] for field in dataclasses.fields(cls)}


def item_type(annotation: Any) -> Any:
    """The X of `tuple[X, ...]`, or None for any other type."""
    arguments = typing.get_args(annotation)
    is_sequence = typing.get_origin(annotation) is tuple and arguments[1:] == (...,)
    return arguments[0] if is_sequence else None
