"""The one loop that plays and records what is missing of a stored run, whatever its kind."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from arena.referee.job import Block, Played, Setup
from arena.store.bots import load_programs
from arena.store.engine.database import Database
from arena.store.tournaments import (
    Tournament,
    finish_tournament,
    get_tournament,
    list_entrants,
    pause_tournament,
)
from arena.tournament.dispatch import Dispatcher
from arena.tournament.ordering import Ordering
from arena.tournament.recorder import Recorder
from arena.workers.contract import Workers

OnProgress = Callable[[int, int], None]
"""Called several times a second with the matches played so far and the matches in all."""

_PATIENCE_S = 30.0
"""Matches are recorded in schedule order, so that their ids repeat, unless one takes this long."""


class Stage(NamedTuple):
    """Blocks that can be played without waiting for one another's results."""

    pods: Iterable[Iterable[Block]]
    """Those still to be played. A job never straddles two pods."""
    goal: int
    """How many matches the run has once they are."""


class Run(ABC):
    """A kind of run says what is to be played and what came of it. `play` does the rest."""

    stops_early: ClassVar[bool] = False
    """Whether it looks at each block to see if it needs more. It then takes whole blocks only."""
    decided = False
    """Set when it needs no more."""

    def __init__(
        self, database: Database, tournament: Tournament, setup: Setup, block_size: int, total: int
    ) -> None:
        self.database = database
        self.tournament = tournament
        """As it was last read."""
        self.setup = setup
        self.block_size = block_size
        self.total = total
        """The most matches that it will have."""
        self.entrants = list_entrants(database, tournament.id)

    @abstractmethod
    def stages(self) -> Iterator[Stage]:
        """Each is recorded in full before the next is asked for."""

    def take(self, played: list[Played]) -> list[Played]:
        """Hear of matches in the order of their blocks, and return them as they are stored."""
        return played

    def conclusion(self) -> dict[str, Any]:
        return {}

    def cut_short(self) -> None:  # noqa: B027 - most kinds are simply resumed
        """Hear that the run has failed or was interrupted."""

    def play(
        self,
        workers: Workers,
        on_progress: OnProgress = lambda done, total: None,
        deadline: float = math.inf,
    ) -> Tournament:
        """Return the run as it then stands: finished, unless time.monotonic reached `deadline`.

        Whatever is raised, the matches that have come back are recorded first, if the database
        can. Jobs may be left with `workers`.
        """
        programs = load_programs(self.database, (version.id for version in self.entrants))
        dispatcher = Dispatcher(workers, self.setup, programs, may_stop_early=self.stops_early)
        for stage in self.stages():
            try:
                self._play_stage(stage, dispatcher, deadline, on_progress)
            except BaseException:
                self.cut_short()
                raise
            # Another process that plays this run may have recorded some too.
            self.tournament = get_tournament(self.database, self.tournament.id)
            if self.tournament.matches < stage.goal and not self.decided:
                pause_tournament(self.database, self.tournament.id)
                return get_tournament(self.database, self.tournament.id)
        return finish_tournament(self.database, self.tournament.id, self.conclusion())

    def _play_stage(
        self, stage: Stage, dispatcher: Dispatcher, deadline: float, on_progress: OnProgress
    ) -> None:
        ordering, done, moved_at = Ordering(), self.tournament.matches, time.monotonic()
        arrivals = dispatcher.play(map(ordering.expecting, stage.pods), stage.goal - done, deadline)
        with Recorder(self.database, self.tournament.id, self.block_size) as recorder:
            try:
                for played in arrivals:
                    ordering.add(played)
                    for block in ordering.whole_blocks():
                        moved_at = time.monotonic()
                        recorder.add(self.take(block))
                        if self.decided:
                            return
                    if time.monotonic() - moved_at > _PATIENCE_S:
                        recorder.add(self._out_of_order(ordering))
                    recorder.write_if_due()
                    done += len(played)
                    on_progress(done, self.total)
            finally:
                recorder.add(self._out_of_order(ordering))

    def _out_of_order(self, ordering: Ordering) -> Sequence[Played]:
        return [] if self.stops_early else self.take(ordering.everything())
