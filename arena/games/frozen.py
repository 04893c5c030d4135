"""Building large frozen dataclasses quickly, for the views that are made on every move."""

from dataclasses import fields, make_dataclass
from functools import cache
from typing import Any, TypeVar, cast

T = TypeVar("T")


def quick_constructor(cls: type[T]) -> type[T]:
    """Return a constructor several times faster than the class's own, if one can be made.

    A frozen dataclass sets each field through a call that gets round its own guard. This fills in
    a mutable class of the same layout instead, and then changes the object's class.
    """
    return cast(type[T], _quick_constructor(cast(Any, cls)))


@cache
def _quick_constructor(cls: Any) -> Any:
    if cls.__bases__ != (object,) or "__slots__" not in vars(cls) or hasattr(cls, "__post_init__"):
        return cls

    def freeze(draft: Any) -> None:
        draft.__class__ = cls

    names = [field.name for field in fields(cls)]
    extras = {"__post_init__": freeze}
    return make_dataclass("Draft", names, namespace=extras, slots=True, eq=False, repr=False)
