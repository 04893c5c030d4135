"""What the organiser's commands share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from arena.cli import flags
from arena.cli.flags import option
from arena.errors import InputError

if TYPE_CHECKING:
    from arena.store.engine.database import Database

Config = Annotated[Path, option("--config FILE", "The competition's file.")]
DryRun = Annotated[bool, option("--dry-run", "Say what it would do, and change nothing.")]

CONFIG = Path("competition.toml")


class NoCompetition(InputError):
    """There is no database yet."""


@contextmanager
def open_or_pretend(config: Path, db: flags.Db) -> Iterator["Database"]:
    """For a dry run, which must not make a database."""
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as scratch:
        try:
            database = open_hosted(config, db)
        except NoCompetition:
            database = flags.open_db(str(Path(scratch, "empty.db")), create=True)
        with database:
            yield database


def open_hosted(config: Path, db: flags.Db, *, create: bool = False) -> "Database":
    """Unless one is named, a database is made only where there is a config for a server."""
    from arena.store.engine.location import FILE_NAME, locate
    from arena.store.opening import NoDatabase

    if config != CONFIG and not config.is_file():
        raise InputError(f"There is no file {config}.")
    if not (db or os.environ.get("ARENA_DB")):
        nearest, beside = Path(locate().given), config.with_name(FILE_NAME)
        if nearest.exists() and beside.exists() and not nearest.samefile(beside):
            raise InputError(
                f"There are two databases, {nearest} and {beside}. Name one with --db."
            )
        if not (nearest.exists() or config.is_file()):
            raise NoCompetition(
                f"There is neither a {config} nor a database here. Go to the competition's "
                f"folder, or give --config. To start a database here anyway: --db {FILE_NAME}"
            )
        db = str(beside) if beside.exists() else None
    try:
        return flags.open_db(db, create=create)
    except NoDatabase:
        raise NoCompetition(
            f"There is no competition in {locate(db)} yet. Begin with: "
            "arena host tokens import class.csv"
        ) from None
