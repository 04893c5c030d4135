"""Making sure that only one server hosts a database's competition."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select

from arena.errors import ArenaError
from arena.store.engine.database import Database, explained

_HOSTS_LOCK = int.from_bytes(b"arenahos")


@contextmanager
def host_lock(database: Database) -> Iterator[None]:
    """Hold a lock that ends with this process, however that ends, so none is ever left stale."""
    target = database.location.target
    with _file_lock(target) if isinstance(target, Path) else _advisory_lock(database) as held:
        if not held:
            raise ArenaError(
                f"Another server already hosts the competition in {database.location}. "
                "Stop it first, or give a second competition a database of its own with --db."
            )
        yield


@contextmanager
def _file_lock(path: Path) -> Iterator[bool]:
    import fcntl  # Windows has none, and does not host.

    with Path(f"{path.resolve()}-host").open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            held = False
        else:
            held = True
        yield held


@contextmanager
def _advisory_lock(database: Database) -> Iterator[bool]:
    with explained(database.location), database.engine.connect() as connection:
        held = connection.scalar(select(func.pg_try_advisory_lock(_HOSTS_LOCK)))
        connection.commit()
        try:
            yield bool(held)
        finally:
            connection.invalidate()  # Back in the pool, it would keep the lock.
