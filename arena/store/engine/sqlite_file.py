"""What is peculiar to SQLite: looking at a file without touching it, and connecting."""

import os
import secrets
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine

from arena.errors import DOCTOR, ArenaError, InputError
from arena.store.engine import schema
from arena.store.engine.database import BUSY_WAIT_S, Database, damaged, until_not_busy
from arena.store.engine.file_watch import FileWatch, file_uri, header_of
from arena.store.engine.location import FILE_NAME, Location

APPLICATION_ID = int.from_bytes(b"Arna")
"""Marks the file's header as ours, which can be read even while another process is writing."""

_CHECKED_UP_TO_BYTES = 64 << 20
_OLDEST = (3, 35)
_IN_USE_BYTE = 128
"""Every connection holds a lock on this byte of the -shm file."""


def check_library() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise ArenaError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Arena needs 3.35 or later. Use "
            f"a Python from uv or conda, which brings its own, or PostgreSQL. {DOCTOR}"
        )


def mark(connection: Connection) -> None:
    """Say in the header that the file is ours, and tell it from every other, its backups too."""
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    if not connection.exec_driver_sql("PRAGMA user_version").scalar():
        connection.exec_driver_sql(f"PRAGMA user_version = {1 + secrets.randbelow(2**31 - 1)}")


def check_log(path: Path, engine: Engine) -> None:
    """Refuse a file that lies beside the log of another, which SQLite would write into it."""
    with engine.connect() as connection:
        through_log = connection.exec_driver_sql("PRAGMA user_version").scalar()
    if (header_of(path) or (0,))[0] not in (0, through_log):
        raise InputError(
            f"{Location(path)} lies beside the log of another database, so it was left as it is. "
            f"Stop whatever uses that, then move {path.name}-wal and {path.name}-shm away."
        )


def refuse_a_place_in_use(path: Path) -> None:
    """A database that was removed is still in use, until the program that has it open ends."""
    if sys.platform == "win32" or path.exists():
        return
    import fcntl

    try:
        with suppress(FileNotFoundError), Path(f"{path.resolve()}-shm").open("r+b") as file:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _IN_USE_BYTE)
        with suppress(FileNotFoundError), Path(f"{path.resolve()}-host").open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        if not path.exists():
            raise InputError(
                f"A server or a tournament still uses the database that was at {Location(path)}. "
                "Stop it first, or name another file."
            ) from None


def holds_data(path: Path) -> bool:
    """Say whether our database is there. Refuse anything else but an empty file or none."""
    location = Location(path)
    try:
        if path.is_dir():
            raise InputError(f"{location} is a folder. Name a file, such as {path / FILE_NAME}.")
        if not path.exists() or (path.is_file() and path.stat().st_size == 0):
            return False
    except OSError as error:
        raise InputError(f"Cannot open the database {location}: {error.strerror}.") from None
    if not os.access(path, os.R_OK):
        raise InputError(f"Cannot read the database {location}. Check its permissions.")
    if not (path.is_file() and _looks_like_ours(path)):
        raise schema.not_ours(location)
    return True


def check_folder(path: Path) -> None:
    """Refuse a place where no database can be made."""
    folder = Location(path.parent)
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {folder} to hold the database. Make it first.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"Cannot make a database in {folder}. Name another place with --db.")


def watched_database(path: Path) -> Database:
    watch = FileWatch(path, partial(_connect, path, _mode(path, only_looking=False)))
    return Database(Location(path), _engine(watch.connect), watch)


def engine_for(path: Path, *, only_looking: bool = False) -> Engine:
    """With `only_looking`, closing leaves the file and its side files as they were found."""
    return _engine(partial(_connect, path, _mode(path, only_looking)))


def _engine(connect: Callable[[], sqlite3.Connection]) -> Engine:
    return create_engine("sqlite://", creator=connect, poolclass=QueuePool, max_overflow=-1)


def _mode(path: Path, only_looking: bool) -> str:
    has_log = os.path.lexists(f"{path.resolve()}-wal")
    if has_log and only_looking:
        return "mode=ro"  # Or closing would fold the log into the file.
    if not has_log and not os.access(path.resolve().parent, os.W_OK):
        return "immutable=1"  # Even a reader otherwise needs to make side files.
    return "mode=rwc"


def check_pages(path: Path, engine: Engine) -> None:
    """Refuse a damaged file. A large one is left to the query that meets the damage."""
    if path.stat().st_size <= _CHECKED_UP_TO_BYTES:
        with engine.connect() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise damaged(Location(path), "it fails SQLite's integrity check")


def use_write_ahead_log(path: Path, wait_s: float = BUSY_WAIT_S) -> None:
    """Let readers and a writer work at once. SQLite does not wait for this lock by itself."""
    with closing(_connect(path, "mode=rw")) as connection:
        connection.execute("PRAGMA busy_timeout = 0")
        until_not_busy(lambda: connection.execute("PRAGMA journal_mode = WAL"), wait_s)


def _looks_like_ours(path: Path) -> bool:
    # Not with open(): closing that would drop the locks of this process's other connections.
    with suppress(sqlite3.DatabaseError), closing(_connect(path, "immutable=1")) as connection:
        connection.execute("PRAGMA writable_schema = ON")  # Bear with a file caught growing.
        if connection.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,):
            return True
        # A database restored from an SQL dump has lost its mark.
        names = connection.execute("SELECT name FROM sqlite_master")
        return schema.is_ours([name for (name,) in names])
    return False


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{file_uri(path)}?{mode}",
        uri=True,
        timeout=BUSY_WAIT_S,
        isolation_level=None,  # Database.read and Database.write begin the transactions.
        check_same_thread=False,
    )
    connection.execute("PRAGMA foreign_keys = ON")
    return connection
