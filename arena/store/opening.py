"""Opening a database: finding it, refusing what is not ours, creating or upgrading ours."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, create_engine
from sqlalchemy.exc import DBAPIError

from arena.errors import DOCTOR, InputError
from arena.store.engine import schema, sqlite_file
from arena.store.engine.database import Database, explained
from arena.store.engine.location import Location, locate
from arena.text import printable

FIRST_TOURNAMENT = "Run a first tournament with: arena tournament --game ship-treasure"


class NoDatabase(InputError):
    """There is nothing to read yet."""

    def __init__(self, location: Location) -> None:
        super().__init__(f"There is no Arena database at {location}. {FIRST_TOURNAMENT}")


def open_database(given: str | Path | None = None, *, create: bool = False) -> Database:
    """Open the database that `locate` finds. Without `create`, a missing one is NoDatabase."""
    location = locate(given)
    with explained(location):
        if isinstance(location.target, Path):
            return _open_sqlite(location, location.target, create)
        return _open_postgres(location, location.target, create)


def examine(given: str | Path | None) -> str:
    """Raise what a tournament would, without making or upgrading anything. Else say how it is."""
    location = locate(given)
    with explained(location):
        if isinstance(location.target, Path):
            revision = _sqlite_revision(location, location.target, thorough=True)
        else:
            with _connect_to_postgres(location, location.target) as database:
                check_encoding(database)
                revision = _revision(database)
    if revision is None:
        return "will be set up when it is first needed"
    return "is sound" + ", and will be upgraded when it is opened" * (
        revision != schema.REVISIONS[-1]
    )


def _sqlite_revision(location: Location, path: Path, thorough: bool) -> str | None:
    sqlite_file.check_library()
    revision = None
    if sqlite_file.holds_data(path):
        with Database(location, sqlite_file.engine_for(path, only_looking=True)) as looking:
            sqlite_file.check_log(path, looking.engine)
            revision = _revision(looking)
            if thorough:
                sqlite_file.check_pages(path, looking.engine)
    return revision


def _open_sqlite(location: Location, path: Path, create: bool) -> Database:
    revision = _sqlite_revision(location, path, thorough=create)
    if revision is None:
        if not create:
            raise NoDatabase(location)
        sqlite_file.check_folder(path)
        sqlite_file.refuse_a_place_in_use(path)
    if revision != schema.REVISIONS[-1]:
        with Database(location, sqlite_file.engine_for(path)) as migrating:
            _migrate(migrating)
    if create:
        sqlite_file.use_write_ahead_log(path)
    else:
        with suppress(sqlite3.Error):  # One that is busy or read-only can be read as it is.
            sqlite_file.use_write_ahead_log(path, wait_s=0)
    return sqlite_file.watched_database(path)


def _open_postgres(location: Location, url: URL, create: bool) -> Database:
    database = _connect_to_postgres(location, url)
    try:
        revision = _revision(database)
        if revision is None and not create:
            raise NoDatabase(location)
        if create:
            check_encoding(database)
        if revision != schema.REVISIONS[-1]:
            _migrate(database)
    except BaseException:
        database.close()
        raise
    return database


def check_encoding(database: Database) -> None:
    """Refuse a PostgreSQL database that could not store a ♠. It can still be read and copied."""
    with database.read() as connection:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise InputError(
            f"{database.location} is in {encoding}, which lacks the suits' symbols. Make another "
            "with `createdb -E UTF8 -T template0 NAME`, and move any results with arena db copy."
        )


def _connect_to_postgres(location: Location, url: URL) -> Database:
    try:
        engine = create_engine(
            url.update_query_dict(
                {"connect_timeout": "10", **url.query, "client_encoding": "utf8"}
            ),
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
            max_overflow=-1,
        )
        engine.connect().close()
    except ImportError:
        raise InputError(
            "PostgreSQL needs a driver. Install it with: pip install 'arena-tournament[postgres]'"
        ) from None
    except DBAPIError as error:
        reason = printable(str(error.orig).strip().partition("\n")[0])
        raise InputError(f"Cannot connect to {location}: {reason} {DOCTOR}") from None
    return Database(location, engine)


def _revision(database: Database) -> str | None:
    with database.read() as connection:
        return schema.known_revision(connection, database.location)


def _migrate(database: Database) -> None:
    if database.is_sqlite:
        # SQLite alters a table by dropping it and making it anew, which references would forbid.
        with database.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    with database.write() as connection:
        # Another process may have got here first.
        if schema.known_revision(connection, database.location) != schema.REVISIONS[-1]:
            if database.is_sqlite:
                sqlite_file.mark(connection)
            schema.upgrade(connection)
