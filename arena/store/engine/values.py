"""Storing and matching values in the same way on both databases."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, false, select

from arena.text import printable

_LARGEST_ID = 2**31 - 1


def now() -> datetime:
    return datetime.now(UTC)


def equals(column: ColumnElement[Any], given: int | str) -> ColumnElement[bool]:
    """Compare with a user's value. One that the driver would choke on simply matches nothing."""
    storable = printable(given) == given if isinstance(given, str) else 0 <= given <= _LARGEST_ID
    return column == given if storable else false()


def find_or_add(connection: Connection, table: Table, key: Mapping[str, Any], **rest: Any) -> int:
    """Return the id of the row with these values, adding it with the `rest` if it is missing."""
    found = connection.scalar(select(table.c.id).filter_by(**key))
    return int(found or connection.scalar(table.insert().returning(table.c.id), {**key, **rest}))


def insert_rows(connection: Connection, table: Table, rows: Sequence[tuple[Any, ...]]) -> None:
    """Insert rows that hold every column in order, with values as the driver takes them."""
    if not rows:
        return
    target = f"{table.name} ({', '.join(table.c.keys())})"
    if connection.dialect.name == "sqlite":
        marks = ", ".join("?" * len(table.c))
        connection.exec_driver_sql(f"INSERT INTO {target} VALUES ({marks})", list(rows))
        return
    # A list for each column makes one statement of them all, which is several times faster.
    types = [column.type.compile(connection.dialect) for column in table.c]
    arrays = ", ".join(f"%b::{name}[]" for name in types)
    columns = tuple(map(list, zip(*rows, strict=True)))
    connection.exec_driver_sql(f"INSERT INTO {target} SELECT * FROM unnest({arrays})", [columns])
