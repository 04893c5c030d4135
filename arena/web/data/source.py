"""The site's database, which may not exist yet and may be deleted while the site is up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from arena.errors import ArenaError, InputError
from arena.store.engine.database import Database
from arena.store.engine.location import locate
from arena.store.opening import NoDatabase, open_database


class Source:
    """Lends the database to requests and to background work."""

    def __init__(self, db: str | Path | Database | None) -> None:
        """One that is open already stays its owner's: it is neither closed nor looked for."""
        self._lent = db if isinstance(db, Database) else None
        self._db = db.location.given if isinstance(db, Database) else db
        self._lock = threading.Lock()
        self._database: Database | None = None
        self._borrowers = 0
        self.location = locate(self._db)

    @contextmanager
    def borrow(self) -> Iterator[Database | None]:
        """Yield the database, or None while there is none."""
        if self._lent:
            yield self._lent
            return
        with self._lock:
            database = self._database if self._borrowers and self._database else self._find()
            self._borrowers += 1
        try:
            yield database
        finally:
            with self._lock:
                self._borrowers -= 1
                # An idle site keeps no file open, so the user can delete or replace it safely.
                if not self._borrowers and self._database and self._database.is_sqlite:
                    self._database.close()

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _find(self) -> Database | None:
        target = self._database and self._database.location.target
        if isinstance(target, Path) and not target.exists():
            self._database = None
        if self._database is None:
            try:
                with suppress(NoDatabase):
                    self._database = open_database(self._db)
            except InputError as error:
                raise ArenaError(str(error)) from error  # It is not the reader's input.
        return self._database
