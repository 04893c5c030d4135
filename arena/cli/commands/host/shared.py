"""What the organiser's commands share."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from arena.cli import flags
from arena.cli.flags import option
from arena.cli.render.output import notice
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
    """With no config here, a person is stopped from making a database, and a script is warned."""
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
            doubt = (
                f"There is neither a {config} nor a database here. If the competition is "
                "elsewhere, go to its folder or give --config."
            )
            if not create or (sys.stdin and sys.stdin.isatty()):
                raise NoCompetition(f"{doubt} To start a database here: --db {FILE_NAME}")
            notice(f"{doubt} These tokens are good only for the new database {nearest}.")
        db = str(beside) if beside.exists() else None
    try:
        return flags.open_db(db, create=create)
    except NoDatabase:
        raise NoCompetition(
            f"There is no competition in {locate(db)} yet. Begin with: "
            "arena host tokens import class.csv"
        ) from None
