"""What an organiser is about to do, said before it is done and recorded when it is."""

import getpass
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from arena.store.competition.records import record_change
from arena.store.engine.database import Database
from arena.text import printable

T = TypeVar("T", covariant=True)

ON_BEHALF_OF = "ARENA_ON_BEHALF_OF"
"""The variable in which the server tells a command who asked for it."""


@dataclass(frozen=True)
class Change(Generic[T]):
    what: str
    effects: Sequence[str]
    """What it does to members, entries and grades, in sentences."""
    make: Callable[[], T]
    drops_work: bool = False
    """Whether something that a team has submitted stops counting."""

    def commit(self, database: Database, who: str) -> T:
        with database.all_or_nothing():
            record_change(database, printable(who), self.what, self.effects)
            return self.make()


def at_the_terminal() -> str:
    """Who is running this command."""
    try:
        user = os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        user = "someone"
    return os.environ.get(ON_BEHALF_OF) or f"{user}, at the command line"
