"""Making sure that only one server hosts a database's competition."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from arena.errors import ArenaError
from arena.store.engine.database import Database, explained

_HOSTS_LOCK = int.from_bytes(b"arenahos")


@contextmanager
def host_lock(database: Database) -> Iterator[Callable[[], bool]]:
    """Hold a lock that ends with this process, however that ends, so none is ever left stale.

    A restart of PostgreSQL ends it too. What is yielded takes it again, unless another has it.
    """
    with _lock(database) as keep:
        if not keep():
            raise another_server(database)
        yield keep


def another_server(database: Database) -> ArenaError:
    return ArenaError(
        f"Another server already hosts the competition in {database.location}. "
        "Stop it first, or give a second competition a database of its own with --db."
    )


def is_hosted(database: Database) -> bool:
    if database.is_sqlite and not Path(f"{Path(database.location.given).resolve()}-host").exists():
        return False
    with _lock(database) as take:
        return not take()


@contextmanager
def _lock(database: Database) -> Iterator[Callable[[], bool]]:
    if isinstance(target := database.location.target, Path):
        with _file_lock(target) as held:
            yield lambda: held
    else:
        with closing(_AdvisoryLock(database)) as lock:
            yield lock.keep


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


class _AdvisoryLock:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: Connection | None = None

    def keep(self) -> bool:
        """The connection that has the lock can take it any number of times."""
        if self._connection:
            with suppress(DBAPIError):
                return self._take(self._connection)
            self.close()
        with explained(self._database.location):
            self._connection = self._database.engine.connect()
            return self._take(self._connection)

    def close(self) -> None:
        if connection := self._connection:
            self._connection = None
            connection.invalidate()  # Back in the pool, it would keep the lock.
            connection.close()

    @staticmethod
    def _take(connection: Connection) -> bool:
        held = connection.scalar(select(func.pg_try_advisory_lock(_HOSTS_LOCK)))
        connection.commit()
        return bool(held)
