"""A competition at work: its intake, and the threads that play the trials and the ladder."""

import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from arena.bots.sandbox.mode import sandbox_obstacle
from arena.errors import ArenaError
from arena.hosting.backups import Backups
from arena.hosting.closing.background import BackgroundCommand
from arena.hosting.closing.grades import check_baselines
from arena.hosting.config import Competition
from arena.hosting.ladder.lanes import Lane, ThinkingTimes
from arena.hosting.ladder.loop import LadderLoop
from arena.hosting.remote.service import RemoteService
from arena.hosting.submissions.intake import SubmissionIntake
from arena.hosting.submissions.trial_queue import TrialQueue
from arena.store.competition.host_lock import another_server, host_lock
from arena.store.engine.database import Database
from arena.store.opening import open_database
from arena.workers.choosing import open_workers
from arena.workers.cluster.client import require_dask

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class CompetitionServer:
    competition: Competition
    database: Database
    intake: SubmissionIntake
    trials: TrialQueue
    ladder: LadderLoop
    remote: RemoteService | None
    other_lanes: Sequence[LadderLoop] = ()
    backups: Backups | None = None
    closing: BackgroundCommand = field(default_factory=BackgroundCommand)


def require_sandbox() -> None:
    if obstacle := sandbox_obstacle():
        raise ArenaError(f"A competition runs strangers' code, so it needs the sandbox. {obstacle}")


@contextmanager
def hosting(competition: Competition, db: str | None) -> Iterator[CompetitionServer]:
    """Run trials and the ladder in the background. Leaving the block ends all their processes."""
    require_sandbox()
    if competition.cluster:
        require_dask()
    games = [game_config.setup.game for game_config in competition.game_configs.values()]
    stop, times = threading.Event(), ThinkingTimes()
    with open_database(db, create=True) as database, host_lock(database) as keep_lock:
        check_baselines(database, competition, log.warning)
        trials = TrialQueue(database, competition, stop)
        intake = SubmissionIntake(database, competition, trials.wake)

        def loop(lane: Lane, workers: int) -> LadderLoop:
            pool = partial(open_workers, workers, competition.cluster, games, "on", log.warning)
            return LadderLoop(database, competition, pool, stop, lane, times, trials.is_behind)

        ladder = loop(Lane.PROGRAMS, competition.workers)
        others = [loop(Lane.SLOW, max(1, competition.workers // 2))]
        if competition.prompts:  # One worker can wait for as many answers as a model can give.
            others.append(loop(Lane.PROMPTS, 1))
        tasks = [ladder.run, *(each.run for each in others), *[trials.run] * trials.threads]
        backups, ousted = Backups(database, competition, stop), threading.Event()
        tasks += [backups.run, partial(_stay_the_only_server, keep_lock, stop, ousted)]
        remote = None
        if competition.remote:
            remote = RemoteService(competition, database.location.given, stop)
            tasks.append(remote.run)
        threads = [threading.Thread(target=task, daemon=True) for task in tasks]
        for thread in threads:
            thread.start()
        host = CompetitionServer(
            competition, database, intake, trials, ladder, remote, others, backups
        )
        try:
            yield host
        finally:
            stop.set()
            trials.wake()
            host.closing.close()
            for thread in threads:
                thread.join()
            log.info("Stopped. Trials that were waiting go on at the next start.")
        if ousted.is_set():
            raise another_server(database)


def _stay_the_only_server(
    keep_lock: Callable[[], bool], stop: threading.Event, ousted: threading.Event
) -> None:
    while not stop.wait(1):
        with suppress(ArenaError):  # The database is down, and so nobody has the lock.
            if not keep_lock():
                ousted.set()
                os.kill(os.getpid(), signal.SIGTERM)
                return
