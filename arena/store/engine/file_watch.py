"""Noticing that an open SQLite file has been removed or replaced. SQLite itself writes on."""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path, PurePath

from arena.errors import ArenaError
from arena.store.engine.location import Location

_SETTLED_S = 0.3


@dataclass
class _Held:
    connection: sqlite3.Connection
    """It can still read a file that has lost its name."""
    seen: os.stat_result
    marks: set[int]
    schema_changes: int
    side_files: dict[Path, int]
    """With their inodes."""

    def own_side_files(self) -> Iterator[tuple[Path, int]]:
        """Those that are still there and still ours, with their sizes."""
        for file, inode in self.side_files.items():
            with suppress(OSError):
                if (found := file.stat()).st_ino == inode:
                    yield file, found.st_size


class FileWatch:
    """Watches from the first `connect` until `close`. Threads may share it."""

    def __init__(self, path: Path, connect: Callable[[], sqlite3.Connection]) -> None:
        self.has_written = False
        self._path, self._connect = path, connect
        self._lock = threading.RLock()
        self._held: _Held | None = None
        self._problem: str | None = None

    def connect(self) -> sqlite3.Connection:
        with self._lock:
            self.check()
            self._held = self._held or self._hold()
            return self._connect()

    def check(self) -> None:
        """Raise if the file is no longer the one that was opened, and from then on."""
        with self._lock:
            if self._held and not self._problem:
                self._problem = self._look(self._held)
            if self._problem:
                raise ArenaError(self._problem)

    def close(self, close_the_rest: Callable[[], None]) -> None:
        with self._lock:
            with suppress(ArenaError):  # Closing folds the log into whatever file is there.
                self.check()
            close_the_rest()
            if self._held:
                self._held.connection.close()
            self._held = self._problem = None

    def _hold(self) -> _Held:
        connection = self._connect()
        marks = {connection.execute("PRAGMA user_version").fetchone()[0]}
        seen, (mark, schema_changes) = self._path.stat(), header_of(self._path) or (0, 0)
        sides = (Path(f"{self._path.resolve()}-{end}") for end in ("wal", "shm"))
        side_files = {each: each.stat().st_ino for each in sides if each.exists()}
        return _Held(connection, seen, {*marks, mark}, schema_changes, side_files)

    def _look(self, held: _Held) -> str | None:
        try:
            found = self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return self._let_go(held, "removed or renamed", self._rescue(held))
        if not os.path.samestat(found, held.seen):
            return self._let_go(held, "replaced", self._rescue(held))
        if (found.st_mtime_ns, found.st_size) != (held.seen.st_mtime_ns, held.seen.st_size):
            mark, schema_changes = header_of(self._path) or (min(held.marks), held.schema_changes)
            # Only VACUUM shrinks a database, and that counts as a change of its schema.
            has_shrunk = found.st_size < held.seen.st_size and schema_changes <= held.schema_changes
            if mark not in held.marks or has_shrunk:
                with suppress(OSError):
                    self._put_out_of_reach()
                return self._let_go(held, "overwritten", "What it held before is gone.")
            if found.st_size != held.seen.st_size:
                held.schema_changes = schema_changes
            held.seen = found
        return None

    def _let_go(self, held: _Held, fate: str, outcome: str) -> str:
        """The next program to open that name would take our log for the new file's."""
        for file, _ in held.own_side_files():
            with suppress(OSError):
                file.unlink()
        return (
            f"The database {Location(self._path)} was {fate} while in use, so nothing more is "
            f"written there. {outcome} Stop Arena before you restore a backup."
        )

    def _rescue(self, held: _Held) -> str:
        # The log may have what another program committed.
        logs = (file for file, size in held.own_side_files() if size and file.name.endswith("-wal"))
        log = next(logs, None)
        if not (self.has_written or log):
            return "It is opened anew when it is next needed."
        name = f"{self._path.stem}-rescued-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.db"
        target = next(each for each in self._path.parents if each.is_dir()) / name
        try:
            with closing(sqlite3.connect(target)) as copy:
                held.connection.backup(copy)
                if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("it is damaged")
        except sqlite3.Error as error:
            kept = ""
            with suppress(OSError):
                target.unlink(missing_ok=True)
                if log:
                    aside = log.rename(target.with_suffix(".log"))
                    kept = f" Its -wal file, with the newest changes, is now {Location(aside)}."
            return f"What it held could not be saved ({error}).{kept}"
        return f"All that it held is saved in {Location(target)}: go on with that as --db."

    def _put_out_of_reach(self) -> None:
        """Our connections have the new contents open. Leave them a file that has no name."""
        path, size = self._path.resolve(), -1
        while size != (size := path.stat().st_size):  # It may still be being copied.
            time.sleep(_SETTLED_S)
        Path(shutil.copy2(path, f"{path}-new")).replace(path)


def header_of(path: Path) -> tuple[int, int] | None:
    """The database's random mark, and its count of schema changes, from the file without its log.

    None if they cannot be read just now.
    """
    try:
        # Not with open(): closing that would drop the locks of this process's other connections.
        with closing(sqlite3.connect(f"{file_uri(path)}?immutable=1", uri=True)) as connection:
            connection.execute("PRAGMA writable_schema = ON")  # Bear with a file caught growing.
            [mark] = connection.execute("PRAGMA user_version").fetchone()
            return mark, connection.execute("PRAGMA schema_version").fetchone()[0]
    except sqlite3.Error as error:
        return (-1, 0) if error.sqlite_errorname == "SQLITE_NOTADB" else None


def file_uri(path: PurePath) -> str:
    """SQLite takes a Windows share only as part of the path, not as the URI's host."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else f"file:////{uri.removeprefix('file://')}"
