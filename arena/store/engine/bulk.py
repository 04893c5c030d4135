"""Inserting many rows at the driver's own speed."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Table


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
