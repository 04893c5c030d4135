"""A bot's parameters, which note the names that it asks for, so that a misspelt one shows."""

from collections.abc import Callable, Mapping
from typing import Any

from arena.protocol.settings import may_be_listed


def _reading_one(method: Callable[..., Any]) -> Any:
    def noting(self: "NotedParams", name: object, /, *rest: Any) -> Any:
        if name not in self.read and may_be_listed(name, self.given, self.read):
            self.read.add(name)
        return method(self, name, *rest)

    return noting


def _reading_all(method: Callable[..., Any]) -> Any:
    def noting(self: "NotedParams", /, *rest: Any) -> Any:
        self.read |= self.given
        return method(self, *rest)

    return noting


class NotedParams(dict[str, Any]):
    """The bot sees this through a read-only proxy. Printing it or taking its length reads none."""

    def __init__(self, params: Mapping[str, Any]) -> None:
        super().__init__(params)
        self.given = frozenset(params)
        self.read: set[str] = set()

    __getitem__ = _reading_one(dict.__getitem__)
    __contains__ = _reading_one(dict.__contains__)
    get = _reading_one(dict.get)

    __iter__ = _reading_all(dict.__iter__)
    __reversed__ = _reading_all(dict.__reversed__)
    __eq__ = _reading_all(dict.__eq__)
    __ne__ = _reading_all(dict.__ne__)
    __or__ = _reading_all(dict.__or__)
    __ror__ = _reading_all(dict.__ror__)
    keys = _reading_all(dict.keys)
    values = _reading_all(dict.values)
    items = _reading_all(dict.items)
    copy = _reading_all(dict.copy)
