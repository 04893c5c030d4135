"""Playing what is missing of a stored tournament. A first run and a resumed one are the same."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from arena.referee.job import Block, Setup
from arena.store.bots import load_programs
from arena.store.engine.database import Database
from arena.store.recording import recorded_rotations
from arena.store.tournaments import (
    Tournament,
    finish_tournament,
    get_tournament,
    pause_tournament,
    store_round,
)
from arena.tournament.dispatch import Dispatcher, deal_seed
from arena.tournament.ordering import Ordering
from arena.tournament.recorder import Recorder
from arena.tournament.schedules import History, Knockout, Pairing, Round, Scores, Swiss
from arena.tournament.stored import BLOCKS_A_QUERY, round_scores, stored_schedule
from arena.workers.contract import Workers

OnProgress = Callable[[int, int], None]
"""Called several times a second with the matches played so far and the matches in all."""

_PATIENCE_S = 30.0
"""Matches are recorded in schedule order, so that their ids repeat, unless one takes this long."""


def play_tournament(
    database: Database,
    tournament: Tournament,
    setup: Setup,
    workers: Workers,
    *,
    max_time_s: float | None = None,
    on_progress: OnProgress = lambda done, total: None,
) -> Tournament:
    """Return the tournament as it then stands: finished, unless `max_time_s` ran out.

    Whatever is raised, every match that has come back is recorded first, if the database can.
    """
    deadline = time.monotonic() + (max_time_s or math.inf)
    return _Run(database, tournament, setup, workers, deadline, on_progress).play()


class _Run:
    def __init__(
        self,
        database: Database,
        tournament: Tournament,
        setup: Setup,
        workers: Workers,
        deadline: float,
        on_progress: OnProgress,
    ) -> None:
        self._database = database
        self._id = tournament.id
        self._seed = tournament.seed
        self._schedule = stored_schedule(database, tournament)
        programs = load_programs(database, self._schedule.entrants + self._schedule.fillers)
        self._dispatcher = Dispatcher(workers, setup, programs)
        self._deadline = deadline
        self._on_progress = on_progress
        self._done = tournament.matches
        self._history: list[tuple[Round, Scores]] = []

    def play(self) -> Tournament:
        schedule = self._schedule
        if not schedule.needs_results:
            self._play_rounds(self._rounds(), schedule.total_matches)
        else:
            for round in self._rounds():
                goal = round.block_numbers.stop * schedule.block_size
                self._play_rounds([round], goal)
                if not self._has_recorded(goal):
                    break
        if self._has_recorded(schedule.total_matches):
            return finish_tournament(self._database, self._id, self._conclusion(self._history))
        pause_tournament(self._database, self._id)
        return get_tournament(self._database, self._id)

    def _has_recorded(self, matches: int) -> bool:
        # Another run of this tournament may have recorded some.
        self._done = get_tournament(self._database, self._id).matches
        return self._done >= matches

    def _rounds(self) -> Iterator[Round]:
        """Draw and store each round. If results matter, play one out before asking for the next."""
        while drawn := self._schedule.next_round(self._history):
            stands = store_round(self._database, self._id, drawn.number, drawn.to_json())
            round = Round.from_json(stands)
            yield round
            if self._schedule.needs_results:
                self._history.append((round, round_scores(self._database, self._id, round)))
            else:
                self._history.append((round, Scores()))

    def _play_rounds(self, rounds: Iterable[Round], goal: int) -> None:
        """Play until the tournament has `goal` matches, or the time is up."""
        ordering = Ordering()
        pods = (
            ordering.expecting(self._unplayed(pairings))
            for round in rounds
            for _, pairings in itertools.groupby(self._schedule.blocks(round), attrgetter("pod"))
        )
        with Recorder(self._database, self._id, self._schedule.block_size) as recorder:
            try:
                moved_at = time.monotonic()
                for played in self._dispatcher.play(pods, goal - self._done, self._deadline):
                    ordering.add(played)
                    if ready := [each for block in ordering.whole_blocks() for each in block]:
                        moved_at = time.monotonic()
                    elif time.monotonic() - moved_at > _PATIENCE_S:
                        ready = ordering.everything()
                    recorder.add(ready)
                    recorder.write_if_due()
                    self._done += len(played)
                    self._on_progress(self._done, self._schedule.total_matches)
            finally:
                recorder.add(ordering.everything())

    def _unplayed(self, pairings: Iterator[Pairing]) -> Iterator[Block]:
        while piece := list(itertools.islice(pairings, BLOCKS_A_QUERY)):
            numbers = range(piece[0].number, piece[-1].number + 1)
            recorded = recorded_rotations(self._database, self._id, numbers)
            for number, _, seatings in piece:
                done = recorded.get(number, frozenset())
                if len(done) < len(seatings):
                    yield Block(number, deal_seed(self._seed, number), seatings, done)

    def _conclusion(self, history: History) -> dict[str, object]:
        """The champion, as the id of a version, of a schedule that names one."""
        if isinstance(self._schedule, Knockout):
            return {"champion": self._schedule.champion(history)}
        if isinstance(self._schedule, Swiss):
            return {"champion": self._schedule.standings(history)[0].entrant}
        return {}
