"""An open database and its transactions."""

import math
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Self

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from arena.errors import ArenaError, InputError
from arena.store.engine.file_watch import FileWatch
from arena.store.engine.location import Location
from arena.text import printable

BUSY_WAIT_S = 120
"""How long a writer waits for its turn."""

_SLICE_MS = 50
_WRITERS_LOCK = int.from_bytes(b"arena")


class Database:
    """Any number of readers and one writer at a time, on SQLite and PostgreSQL alike.

    Threads may share it. Get one from `opening.open_database`.
    """

    def __init__(self, location: Location, engine: Engine, watch: FileWatch | None = None) -> None:
        self._watch = watch
        self.location = location
        self.engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self._writing: dict[int, Connection] = {}
        self._reading: dict[int, Connection] = {}
        """Both are by thread."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        if self._watch:
            self._watch.close(self.engine.dispose)
        else:
            self.engine.dispose()

    def check_file(self) -> None:
        """Raise if a SQLite file has been removed or replaced. Every transaction does this."""
        if self._watch:
            self._watch.check()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A transaction that sees the database as of one moment, and holds up no writer."""
        thread = threading.get_ident()
        if outer := self._writing.get(thread) or self._reading.get(thread):
            yield outer
            return
        self.check_file()
        with explained(self.location), self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self, wait_s: float = BUSY_WAIT_S) -> Iterator[Connection]:
        """A transaction that runs alone, so what it has read stays true until it commits."""
        if outer := self._writing.get(threading.get_ident()):
            yield outer
            return
        if self._watch:
            self._watch.has_written = True
        self.check_file()
        with explained(self.location), self.engine.connect() as connection:
            if self.is_sqlite:
                _begin_alone(connection, wait_s)
            else:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = {math.ceil(wait_s * 1000)}")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})")
            yield connection
            self.check_file()
            connection.commit()
        self.check_file()

    def all_or_nothing(self) -> AbstractContextManager[None]:
        """Make one transaction of whatever this thread reads and writes meanwhile."""
        return _shared(self._writing, self.write)

    def at_one_moment(self) -> AbstractContextManager[None]:
        """Make one transaction of whatever this thread reads meanwhile.

        The answers then fit together, and each saves three round trips to PostgreSQL.
        """
        return _shared(self._reading, self.read)


@contextmanager
def _shared(
    by_thread: dict[int, Connection], begin: Callable[[], AbstractContextManager[Connection]]
) -> Iterator[None]:
    thread = threading.get_ident()
    if thread in by_thread:
        yield
        return
    with begin() as by_thread[thread]:
        try:
            yield
        finally:
            del by_thread[thread]


def _begin_alone(connection: Connection, wait_s: float) -> None:
    """Take every lock now, so that the commit never waits. Under WAL it keeps no reader out."""
    connection.exec_driver_sql(f"PRAGMA busy_timeout = {_SLICE_MS}")
    try:
        until_not_busy(lambda: connection.exec_driver_sql("BEGIN EXCLUSIVE"), wait_s)
    finally:
        if not connection.invalidated:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_WAIT_S * 1000}")


def until_not_busy(action: Callable[[], object], wait_s: float = BUSY_WAIT_S) -> None:
    """Wait for a SQLite lock here rather than inside SQLite, where Ctrl-C would go unheard."""
    deadline = time.monotonic() + wait_s
    while True:
        try:
            action()
            return
        except (DBAPIError, sqlite3.Error) as error:
            busy = _code(getattr(error, "orig", error)).startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > deadline:
                raise
            time.sleep(0.002)


@contextmanager
def explained(location: Location) -> Iterator[None]:
    """Turn the driver's errors into plain messages."""
    try:
        yield
    except DBAPIError as error:
        raise _explain(location, error.orig or error) from error
    except sqlite3.Error as error:
        raise _explain(location, error) from error


def damaged(location: Location, reason: str) -> InputError:
    return InputError(
        f"The database {location} is damaged ({reason}). "
        "Restore it from a backup, or name another with --db."
    )


def _code(error: BaseException) -> str:
    """SQLite names an error SQLITE_KIND_DETAIL; PostgreSQL gives it a five-character state."""
    return str(getattr(error, "sqlstate", None) or getattr(error, "sqlite_errorname", ""))


def _explain(location: Location, error: BaseException) -> ArenaError:
    reason = printable(str(error).strip().partition("\n")[0]).rstrip(".")
    code = _code(error)
    if code.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return damaged(location, reason)
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "53100")):
        return ArenaError(
            f"The disk that holds {location} is full or failing ({reason}). "
            "What was recorded before is safe. Free some space, then go on."
        )
    if code.startswith(("SQLITE_BUSY", "55P03")):
        return ArenaError(
            f"Another program keeps the database {location} locked. Close it and try again."
        )
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "42501")):
        return ArenaError(f"Cannot use the database {location} ({reason}). Check its permissions.")
    return ArenaError(f"The database {location} failed: {reason}.")
