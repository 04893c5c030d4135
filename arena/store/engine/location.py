"""Working out which database is meant."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from arena.errors import InputError
from arena.text import printable

FILE_NAME = "arena.db"

_URL = re.compile(r"([a-z][a-z0-9+_]+):/", re.IGNORECASE)
_EXAMPLE = "postgresql://user:password@host/database"


@dataclass(frozen=True, repr=False)
class Location:
    """A SQLite file or a PostgreSQL database. Printing it never shows a password."""

    target: Path | URL

    @property
    def given(self) -> str:
        """What --db would be for this place, password included."""
        target = self.target
        return str(target) if isinstance(target, Path) else target.render_as_string(False)

    def __repr__(self) -> str:
        if isinstance(self.target, Path):
            return printable(str(self.target))
        secrets = [key for key in self.target.query if "password" in key.lower()]
        shown = self.target.difference_update_query(secrets).set(drivername="postgresql")
        return printable(shown.render_as_string(hide_password=True))


def locate(given: str | Path | None = None) -> Location:
    """Take the path or URL given, else ARENA_DB, else the nearest arena.db, else one here."""
    text = str(given or os.environ.get("ARENA_DB", "")).strip()
    if not text:
        here = Path.cwd()
        nearby = (folder / FILE_NAME for folder in (here, *here.parents))
        return Location(next(filter(os.path.lexists, nearby), here / FILE_NAME))
    if scheme := _URL.match(text):
        return _from_url(text, scheme[1].lower().partition("+")[0])
    if re.search(r"\bpassword\s*=", text):
        raise InputError(f"Give a PostgreSQL database as a URL, such as {_EXAMPLE}.")
    return _from_path(text)


def _from_path(text: str) -> Location:
    if text in ("", ":memory:"):
        raise InputError(f"A database must outlive the command. Name a file, such as {FILE_NAME}.")
    return Location(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111 (never raises)


def _from_url(text: str, scheme: str) -> Location:
    if scheme not in ("sqlite", "postgres", "postgresql"):
        raise InputError(
            f"Arena cannot use a {scheme} database. Give the path of a SQLite file, "
            f"or a URL such as {_EXAMPLE}."
        )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise InputError(f"The database's URL is malformed. Write it as {_EXAMPLE}.") from None
    if scheme == "sqlite":
        return _from_path(url.database or "")
    # The tail of such a password would be taken for the host, and so be printed.
    if re.sub(r"[?&]\w+=[^&]*", "", text).count("@") > 1:
        raise InputError("The database's URL has two @ signs. In a password, write @ as %40.")
    return Location(url.set(drivername="postgresql+psycopg"))
