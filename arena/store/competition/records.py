"""What organisers have changed, and the grades that they have printed. Neither is ever altered."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import select

from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.store.tables import changes, sheets


class Recorded(NamedTuple):
    id: int
    at: datetime
    who: str
    what: str
    effects: list[str]


class Sheet(NamedTuple):
    id: int
    at: datetime
    grades: list[dict[str, Any]]
    """A row for each game and team."""
    members: list[dict[str, Any]]
    """Each has a `member`, a `team` and the `details` from the class list."""


def record_change(database: Database, who: str, what: str, effects: Sequence[str]) -> None:
    with database.write() as connection:
        row = {"at": now(), "who": who, "what": what, "effects": list(effects)}
        connection.execute(changes.insert(), row)


def list_changes(database: Database, most: int | None = None) -> list[Recorded]:
    """Return the newest first."""
    query = select(changes).order_by(changes.c.id.desc()).limit(most)
    with database.read() as connection:
        return [Recorded(*row) for row in connection.execute(query)]


def add_sheet(
    database: Database, grades: Sequence[Mapping[str, Any]], members: Sequence[Mapping[str, Any]]
) -> Sheet:
    with database.all_or_nothing(), database.write() as connection:
        connection.execute(sheets.insert(), {"at": now(), "grades": grades, "members": members})
        return list_sheets(database)[0]


def list_sheets(database: Database) -> list[Sheet]:
    """Return the newest first."""
    with database.read() as connection:
        query = select(sheets).order_by(sheets.c.id.desc())
        return [Sheet(*row) for row in connection.execute(query)]
