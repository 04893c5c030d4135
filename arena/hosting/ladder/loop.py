"""Keeping workers busy with every game's ladder, from the opening to the last deadline."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from datetime import datetime

from arena.bots.process.launcher import Launcher
from arena.errors import ArenaError, InputError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.hosting.ladder.lanes import Lane, ThinkingTimes
from arena.hosting.ladder.open_ladder import OpenLadder, unfinished_ladders
from arena.referee.job import Job
from arena.store.competition.submissions import show_entries
from arena.store.competition.teams import list_teams
from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.store.tournaments import HEARTBEAT_S, beat, finish_tournament, pause_tournament
from arena.workers.contract import Workers

log = logging.getLogger(__name__)

OpenWorkers = Callable[[], AbstractContextManager[Workers]]

_NAMES = {
    Lane.PROGRAMS: "The ladder",
    Lane.PROMPTS: "The prompts' ladder",
    Lane.SLOW: "The slow bots' ladder",
}
_TICK_S = 0.2
_REFRESH_S = 1.0
_WORKERS_LIFE_S = 3600
"""Workers are replaced this often, since they keep the files of every version that they meet."""


class LadderLoop:
    """`run` it in a thread. It outlives any failure, and returns once `stop` is set."""

    def __init__(
        self,
        database: Database,
        competition: Competition,
        open_workers: OpenWorkers,
        stop: threading.Event,
        lane: Lane = Lane.PROGRAMS,
        times: ThinkingTimes | None = None,
        must_yield: Callable[[], bool] = lambda: False,
    ) -> None:
        """While it `must_yield`, it begins no job."""
        self.backoff = Backoff(_NAMES[lane])
        self._lane, self._times, self._must_yield = lane, times or ThinkingTimes(), must_yield
        self._closes: datetime | None = None
        self._database = database
        self._competition = competition
        self._open_workers = open_workers
        self._stop = stop
        self._ladders: deque[OpenLadder] = deque()
        self._under_way: dict[int, tuple[OpenLadder, Job]] = {}
        self._is_open = False
        self._refreshed_at = self._beaten_at = -float(HEARTBEAT_S)

    def run(self) -> None:
        while not self._stop.is_set():
            try:
                self._refresh()
                if self._is_open:
                    self._play_on_new_workers()
                else:
                    self._close()
                    self._stop.wait(_REFRESH_S)
            except Exception as error:
                self._recover(self.backoff.failed(error))
        with suppress(ArenaError):
            for ladder in self._ladders:
                ladder.record()
                pause_tournament(self._database, ladder.tournament.id)

    def _play_on_new_workers(self) -> None:
        ends = time.monotonic() + _WORKERS_LIFE_S
        with self._open_workers() as workers:
            while not self._stop.is_set():
                # Jobs under way are seen through, but a slow one must not idle the rest for long.
                overtime_s = time.monotonic() - ends
                if self._is_open and overtime_s < 0:
                    self._fill(workers)
                elif not self._under_way or overtime_s > _WORKERS_LIFE_S / 4:
                    break
                self._collect(workers)
                if time.monotonic() - self._refreshed_at >= _REFRESH_S:
                    self._refresh()
        self._abandon_jobs()

    def _fill(self, workers: Workers) -> None:
        """No job waits in a queue, where it would be ahead of the next new version."""
        shares = self._lane is Lane.SLOW and self._competition.cluster
        most = max(1, workers.count // 2) if shares else workers.count
        while len(self._under_way) < most and not self._must_yield():
            ladder = next((each for each in self._ladders if each.wants_to_play), None)
            if ladder is None:
                if not self._under_way:
                    self.backoff.succeeded()
                return
            self._ladders.remove(ladder)
            self._ladders.append(ladder)
            job = ladder.next_job()
            self._under_way[workers.submit(job)] = ladder, job

    def _collect(self, workers: Workers) -> None:
        for report in workers.wait(_TICK_S):
            ladder, job = self._under_way[report.ticket]
            ladder.take(report.played, report.spent)
            if report.finished:
                del self._under_way[report.ticket]
                ladder.abandon(job.blocks)
                self.backoff.succeeded()
                if self._lane is Lane.PROMPTS:  # What is spent decides who plays next.
                    self._refresh()

    def _refresh(self) -> None:
        competition, database, at = self._competition, self._database, now()
        last = max(map(competition.deadline, list_teams(database)), default=competition.closes)
        self._is_open = competition.has_opened(at) and at <= last
        if self._is_open and not self._ladders:
            game_configs = competition.game_configs.values()
            self._ladders = deque(
                OpenLadder(database, competition, each, self._lane, self._times)
                for each in game_configs
            )
            if self._lane is Lane.PROGRAMS:
                log.info("The ladder is open until %s.", competition.when(last))
        if self._lane is Lane.PROGRAMS and self._closes != (closes := competition.closes):
            show_entries(database, closes)
            self._closes = closes
        for ladder in self._ladders:
            ladder.record()
            ladder.refresh()
        self._refreshed_at = time.monotonic()
        if self._refreshed_at - self._beaten_at >= HEARTBEAT_S:
            self._beaten_at = self._refreshed_at
            for ladder in self._ladders:
                beat(database, ladder.tournament.id)

    def _close(self) -> None:
        self._ladders.clear()
        for tournament in unfinished_ladders(self._database) if self._lane is Lane.PROGRAMS else ():
            finish_tournament(self._database, tournament.id)
            log.info("The ladder of %s has closed.", tournament.ladder.game)
        self.backoff.succeeded()

    def _recover(self, pause_s: float) -> None:
        for ladder, job in self._under_way.values():
            with suppress(ArenaError):  # The failure that brought us here is already logged.
                _suspend_the_unready(ladder, job)
        self._abandon_jobs()
        self._stop.wait(pause_s)

    def _abandon_jobs(self) -> None:
        for ladder, job in self._under_way.values():
            ladder.abandon(job.blocks)
        self._under_way.clear()


def _suspend_the_unready(ladder: OpenLadder, job: Job) -> None:
    """One bot whose requirements no longer install must not stop everyone else's matches."""
    with Launcher(job.setup.limits, job.setup.game.name) as launcher:
        for version, program in job.programs.items():
            try:
                launcher.prepare(program.snapshot)
            except InputError as error:
                log.warning(
                    "%s sits out for now, and is tried again later. %s", program.name, error
                )
                ladder.suspend(version)
