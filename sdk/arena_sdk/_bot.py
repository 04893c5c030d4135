"""The base class of every bot."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from arena.games.contract import Result
from arena_sdk._turn import Turn


class Bot:
    """A player. Override `act`. Each match gets a new instance.

    The attributes from `seat` to `rng` are set before any of the instance's own code runs,
    `__init__` included.
    """

    game: ClassVar[str | None] = None
    """The one game that this bot plays, or None for any."""
    max_tables: ClassVar[int] = 256
    """How many matches one process may hold at once. Use 1 if a match's state is in globals."""

    seat: int
    """This bot's seat, counted clockwise from 0."""
    players: int
    options: Mapping[str, Any]
    """Every option of the game, defaults included."""
    params: Mapping[str, Any]
    """What followed the bot on the command line: `mybot.py:depth=3` gives {"depth": 3}."""
    rng: Random
    """Take all chance from here, and a seeded tournament will repeat exactly."""

    @classmethod
    def load(cls) -> None:
        """Read weights or build tables. Runs once in each process, on the start clock."""

    def start(self) -> None:
        """Prepare for a match. Runs on the clock of the first move."""

    def act(self, turn: Turn[Any, Any, Any]) -> Any:
        """Return one of `turn.legal_actions`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method act(self, turn)")

    def end(self, result: Result) -> None:
        """Hear how the match ended."""
