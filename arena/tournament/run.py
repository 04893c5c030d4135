"""The one loop that plays and records what is missing of a stored run, whatever its kind."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from arena.bots.prompts.access import is_prompt
from arena.bots.source.snapshot import Program
from arena.referee.job import Block, Played, Setup
from arena.store.bots import load_programs
from arena.store.engine.database import Database
from arena.store.model_usage import add_usage
from arena.store.tournaments import (
    Tournament,
    finish_tournament,
    get_tournament,
    list_entrants,
    pause_tournament,
)
from arena.text import seconds
from arena.tournament.dispatch import Dispatcher
from arena.tournament.ordering import Ordering
from arena.tournament.recorder import Recorder
from arena.tournament.token_budget import TokenBudget
from arena.tournament.unread import UnreadParameters
from arena.workers.contract import Workers

OnProgress = Callable[[int, int], None]
"""Called several times a second with the matches played so far and those expected in all."""

_LONG_RUN_MATCHES = 50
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
    enough = False
    """Set when it needs no more of the stage under way."""
    has_more = False
    """Set when it is to be played once more, by new workers: these hold jobs that it gave up."""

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
        self.notify: Callable[[str], None] = lambda text: None
        """Tells the user something that is no part of the result."""
        self.token_budget = TokenBudget()

    @abstractmethod
    def stages(self) -> Iterator[Stage]:
        """Each is recorded in full before the next is asked for."""

    def take(self, played: list[Played]) -> list[Played]:
        """Hear of matches in the order of their blocks, and return them as they are stored."""
        return played

    def conclusion(self) -> dict[str, Any]:
        return {}

    def recorded(self) -> int:
        """How many matches it has kept."""
        return self.tournament.matches

    def expected(self) -> int:
        """How many it will probably have in the end."""
        return self.total

    def remark(self) -> str:
        """What is known so far, in a few words to show beside the progress."""
        return ""

    def programs(self) -> dict[int, Program]:
        """The bots, by their keys in the seatings."""
        return load_programs(self.database, (version.id for version in self.entrants))

    def given_params(self) -> dict[int, tuple[str, Collection[str]]]:
        """Each bot's name, and the parameters that it ought to read."""
        return {version.id: (version.name, version.params) for version in self.entrants}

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
        if self.play_stages(workers, on_progress, deadline):
            self.tournament = finish_tournament(
                self.database, self.tournament.id, self.conclusion()
            )
        else:
            pause_tournament(self.database, self.tournament.id)
            self.tournament = get_tournament(self.database, self.tournament.id)
        return self.tournament

    def play_stages(self, workers: Workers, on_progress: OnProgress, deadline: float) -> bool:
        """Return whether they were all played by the deadline."""
        programs = self.programs()
        dispatcher = Dispatcher(
            workers,
            self.setup,
            programs,
            may_stop_early=self.stops_early,
            budget=self.token_budget,
            on_spent=partial(add_usage, self.database, self.tournament.id),
            on_lag=lambda lag: self._tell_of(programs[lag.bot], lag.move_s),
        )
        with closing(UnreadParameters(self.given_params(), self.notify)) as unread:
            for stage in self.stages():
                self.enough = False
                self._play_stage(stage, dispatcher, deadline, on_progress, unread)
                # Another process that plays this run may have recorded some too.
                self.tournament = get_tournament(self.database, self.tournament.id)
                if self.recorded() < stage.goal and not self.enough:
                    return False
        return True

    def _tell_of(self, program: Program, move_s: float | None) -> None:
        if is_prompt(program) or self.total < _LONG_RUN_MATCHES:
            return
        if move_s is None:
            check = f"arena bot check BOT --game {self.setup.game.name}"
            self.notify(
                f"{program.name} ran out of time, which cost a wait of up to "
                f"{seconds(self.setup.clock.longest_move_s)}. If it does so in all its first "
                f"matches, it forfeits the rest at once. To see where it is stuck: {check}"
            )
        else:
            self.notify(
                f"{program.name} takes {seconds(move_s, 2)} a move, and the run waits for it: "
                f"{seconds(1000 * move_s, 2)} for every thousand of its moves. Make it quicker, "
                "or play fewer matches. Ctrl-C keeps what has been played."
            )

    def _play_stage(
        self,
        stage: Stage,
        dispatcher: Dispatcher,
        deadline: float,
        on_progress: OnProgress,
        unread: UnreadParameters,
    ) -> None:
        ordering, done, moved_at = Ordering(), self.recorded(), time.monotonic()
        arrivals = dispatcher.play(map(ordering.expecting, stage.pods), stage.goal - done, deadline)
        with self._recording() as recorder:
            try:
                for played in arrivals:
                    unread.hear(played)
                    ordering.add(played)
                    for block in ordering.whole_blocks():
                        moved_at = time.monotonic()
                        recorder.add(self.take(block))
                        if self.enough:
                            return
                    if time.monotonic() - moved_at > _PATIENCE_S:
                        recorder.add(self._out_of_order(ordering))
                    recorder.write_if_due()
                    done += len(played)
                    on_progress(done, max(done, self.expected()))
            finally:
                recorder.add(self._out_of_order(ordering))

    @contextmanager
    def _recording(self) -> Iterator[Recorder]:
        """Count what is written, since a database that fails cannot be asked afterwards."""
        recorder = Recorder(self.database, self.tournament.id, self.block_size)
        try:
            with recorder:
                yield recorder
        finally:
            matches = self.tournament.matches + recorder.written
            self.tournament = replace(self.tournament, matches=matches)

    def _out_of_order(self, ordering: Ordering) -> Sequence[Played]:
        return [] if self.stops_early else self.take(ordering.everything())
