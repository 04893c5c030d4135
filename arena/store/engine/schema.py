"""Telling whose schema a database has, and bringing ours up to date."""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection, inspect

from arena.errors import InputError
from arena.store.engine.location import Location

MIGRATIONS = Path(__file__).parents[1] / "migrations"

REVISIONS = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
"""Read from the files' names, so that a current database never pays for importing Alembic."""

_HALLMARKS = {"alembic_version", "ladders", "tournaments"}


def is_ours(table_names: Collection[str]) -> bool:
    return _HALLMARKS.issubset(table_names)


def not_ours(location: Location) -> InputError:
    return InputError(
        f"{location} is not an Arena database, so it was left as it is. Name another with --db."
    )


def known_revision(connection: Connection, location: Location) -> str | None:
    """Return the schema's revision, or None for an empty database. Refuse any other."""
    names = inspect(connection).get_table_names()
    if not names:
        return None
    if "alembic_version" not in names:
        raise not_ours(location)
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if not is_ours(names) or revision is None:
        raise not_ours(location)
    if revision not in REVISIONS:
        raise InputError(
            f"The database {location} comes from a newer release of Arena, so it was left as it "
            "is. Upgrade Arena, or name another database with --db."
        )
    return str(revision)


def upgrade(connection: Connection) -> None:
    """Run the missing migrations inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
