"""A competition at work: its intake, and the threads that play the trials and the ladder."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from arena.bots.sandbox.mode import sandbox_obstacle
from arena.errors import ArenaError
from arena.hosting.config import Competition
from arena.hosting.ladder.lanes import Lane
from arena.hosting.ladder.loop import LadderLoop
from arena.hosting.remote.service import RemoteService
from arena.hosting.submissions.intake import SubmissionIntake
from arena.hosting.submissions.trial_queue import TrialQueue
from arena.store.competition.host_lock import host_lock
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
    pool = partial(open_workers, competition.workers, competition.cluster, games, "on", log.warning)
    stop = threading.Event()
    with open_database(db, create=True) as database, host_lock(database):
        trials = TrialQueue(database, competition, stop)
        intake = SubmissionIntake(database, competition, trials.wake)
        ladder = LadderLoop(database, competition, pool, stop)
        tasks = [ladder.run, *[trials.run] * competition.trials_at_once]
        if competition.prompts:  # One worker can wait for as many answers as a model can give.
            own = partial(open_workers, 1, None, games, "on", log.warning)
            tasks.append(LadderLoop(database, competition, own, stop, Lane.PROMPTS).run)
        remote = None
        if competition.remote:
            remote = RemoteService(competition, database.location.given, stop)
            tasks.append(remote.run)
        threads = [threading.Thread(target=task, daemon=True) for task in tasks]
        for thread in threads:
            thread.start()
        try:
            yield CompetitionServer(competition, database, intake, trials, ladder, remote)
        finally:
            stop.set()
            trials.wake()
            for thread in threads:
                thread.join()
            log.info("Stopped. Trials that were waiting go on at the next start.")
