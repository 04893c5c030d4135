"""Keeping what was computed from a scope's matches, with a stamp that says from which."""

import json
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from arena import __version__
from arena.errors import ArenaError
from arena.store.engine.database import Database
from arena.store.standings.scope import Scope
from arena.store.tables import cache

_FORMAT = 3
"""Raise it when what is cached, or how it is computed, changes within a release."""

_WAIT_S = 0.1


class Cached(NamedTuple):
    value: Any
    behind: int
    """How many matches have been recorded since it was computed."""


def fetch(connection: Connection, scope: Scope, topic: str, allow_lag: bool) -> Cached | None:
    """Return the value if it is exact or, with `allow_lag`, if it only lacks the newest matches."""
    query = select(cache.c.stamp, cache.c.value).where(cache.c.key == _key(scope, topic))
    for stamp, packed in connection.execute(query).all():
        basis, _, recorded = stamp.rpartition(" ")
        with suppress(ValueError, zlib.error):
            behind = scope.recorded - int(recorded)
            if basis == _basis(scope) and (behind == 0 or (allow_lag and behind > 0)):
                return Cached(json.loads(zlib.decompress(packed)), behind)
    return None


def keep(database: Database, scope: Scope, topic: str, value: Any) -> None:
    """Store JSON if that can be done at once: a busy, full or read-only database does without."""
    row = {
        "key": _key(scope, topic),
        "stamp": f"{_basis(scope)} {scope.recorded}",
        "value": zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1),
    }
    with suppress(ArenaError), database.write(_WAIT_S) as connection:
        connection.execute(cache.delete().where(cache.c.key == row["key"]))
        connection.execute(cache.insert(), row)


def _key(scope: Scope, topic: str) -> str:
    return f"{scope.name}: {topic}"


def _basis(scope: Scope) -> str:
    return f"{__version__}/{_FORMAT} {list(scope.excluded)}"
