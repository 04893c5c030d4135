"""Building frozen dataclasses quickly, for the views and events that are made on every move."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


def quick_constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """Return a function that does what calling the dataclass does, several times faster.

    A frozen dataclass sets each field through a call that gets round its own guard. This fills in
    a subclass without the guard instead, and then changes the object's class.
    """
    return cast(Callable[P, T], _quick_constructor(cast(Any, cls)))


def compiled(parameters: Iterable[str], body: Iterable[str], names: Mapping[str, Any]) -> Any:
    """Make a function from lines of source that may use `names`. None of it may be a user's."""
    scope = dict(names)
    exec("\n    ".join([f"def function({', '.join(parameters)}):", *body]), scope)
    return scope["function"]


@cache
def _quick_constructor(cls: Any) -> Any:
    specs = fields(cls)
    is_plain = all(f.init and not f.kw_only and f.default_factory is MISSING for f in specs)
    if not (is_plain and cls.__dataclass_params__.init):
        return cls
    unguarded = {name: vars(object)[name] for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type(cls)("Draft", (cls,), {"__slots__": (), **unguarded})
    names = [field.name for field in specs]
    body = ["_new = _draft()", *(f"_new.{name} = {name}" for name in names)]
    body.append("_new.__class__ = _cls")
    if hasattr(cls, "__post_init__"):
        body.append("_new.__post_init__()")
    body.append("return _new")
    build = compiled(names, body, {"_draft": draft, "_cls": cls})
    build.__defaults__ = cls.__init__.__defaults__
    return build
