"""Copying a whole database into an empty one, of either kind."""

from collections.abc import Callable

from sqlalchemy import Connection, Table, func, select

from arena.errors import InputError
from arena.store.engine.database import Database
from arena.store.tables import cache, metadata, replays, snapshots

_TABLES = [table for table in metadata.sorted_tables if table is not cache]
_ROWS_AT_ONCE = {snapshots: 1, replays: 1000}


def copy_database(
    source: Database,
    target: Database,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, int]:
    """Copy the source as it is at one moment, all or nothing. Return each table's row count."""
    with source.read() as reading, target.write() as writing:
        if any(writing.execute(select(table).limit(1)).first() for table in _TABLES):
            raise InputError(
                f"{target.location} already holds results, and a copy never overwrites any. "
                "Name a new file or an empty database."
            )
        counts = {table.name: _count(reading, table) for table in _TABLES}
        done, total = 0, sum(counts.values())
        for table in _TABLES:
            query = select(table).order_by(*table.primary_key)
            query = query.execution_options(yield_per=_ROWS_AT_ONCE.get(table, 2000))
            with reading.execute(query) as result:
                for rows in result.mappings().partitions():
                    writing.execute(table.insert(), [dict(row) for row in rows])
                    done += len(rows)
                    on_progress(done, total)
            if not target.is_sqlite:
                _continue_ids(writing, table)
    return counts


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _continue_ids(connection: Connection, table: Table) -> None:
    """PostgreSQL's counters do not notice rows that came with their own ids."""
    if (column := table.autoincrement_column) is not None:
        counter = func.pg_get_serial_sequence(table.name, column.name)
        connection.execute(select(func.setval(counter, func.max(column))))
