"""Writing a run's matches in batches, and showing readers that the run is alive."""

import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from arena.errors import ArenaError
from arena.referee.job import Played
from arena.store.engine.database import Database
from arena.store.recording import record_matches
from arena.store.tournaments import HEARTBEAT_S, beat, pause_tournament

_WRITE_EVERY_S = 1.0


class Recorder:
    """A context manager: however the run ends, what it was given is written if that can be done."""

    def __init__(self, database: Database, tournament_id: int, block_size: int) -> None:
        self.written = 0
        self._database = database
        self._tournament_id = tournament_id
        self._block_size = block_size
        self._batch: list[Played] = []
        self._written_at = time.monotonic() - _WRITE_EVERY_S

    def __enter__(self) -> Self:
        beat(self._database, self._tournament_id)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None:
            self._write()
            return
        with suppress(ArenaError):  # The first failure is the one to report.
            self._write()
            pause_tournament(self._database, self._tournament_id)

    def add(self, played: Iterable[Played]) -> None:
        self._batch.extend(played)

    def write_if_due(self) -> None:
        """Call it often, even when nothing was added."""
        quiet_s = time.monotonic() - self._written_at
        if self._batch and quiet_s >= _WRITE_EVERY_S:
            self._write()
        elif quiet_s >= HEARTBEAT_S:
            beat(self._database, self._tournament_id)
            self._written_at = time.monotonic()

    def _write(self) -> None:
        sizes = dict.fromkeys((each.block for each in self._batch), self._block_size)
        record_matches(self._database, self._tournament_id, self._batch, sizes)
        self.written += len(self._batch)
        # Only now, so that an interrupted write is repeated. The store skips what it has.
        self._batch = []
        self._written_at = time.monotonic()
