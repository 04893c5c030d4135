"""Trying pending submissions in turn. The database is the queue, so a restart loses none."""

import logging
import threading
import time
from collections import Counter

from arena.bots.prompts.access import Tokens
from arena.bots.source.snapshot import Program
from arena.errors import ArenaError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.hosting.prompts import stored_prompt
from arena.referee.job import Setup
from arena.store.bots import load_programs
from arena.store.competition.submissions import (
    Submission,
    SubmissionStatus,
    pending_submissions,
    settle_submission,
)
from arena.store.engine.database import Database
from arena.store.model_usage import add_usage, usage_of_teams
from arena.workers.child import Child, ChildDied

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 5.0
_DEATHS_TOLERATED = 2


class TrialQueue:
    """`run` it in as many threads as there may be trials at once."""

    def __init__(self, database: Database, competition: Competition, stop: threading.Event) -> None:
        self.backoff = Backoff("A trial")
        self._database = database
        self._competition = competition
        self._stop = stop
        self._changed = threading.Condition()
        self._on_trial: dict[int, Submission] = {}
        """By team."""
        self._failed_at: dict[int, float] = {}
        self._deaths: Counter[int] = Counter()

    def wake(self) -> None:
        """Say that there is a new submission, or that `stop` is set."""
        with self._changed:
            self._changed.notify_all()

    def run(self) -> None:
        while not self._stop.is_set():
            try:
                if submission := self._claim():
                    self._settle(submission)
                    self.backoff.succeeded()
            except Exception as error:
                if not self._stop.is_set():
                    self._stop.wait(self.backoff.failed(error))

    def _claim(self) -> Submission | None:
        """Take the oldest, but only one of a team's at a time, and last those that went wrong."""
        with self._changed:
            pending = pending_submissions(self._database)
            free = [each for each in pending if each.team.id not in self._on_trial]
            # A prompt's trial can last many minutes, so only one is under way at a time.
            if any(map(self._is_prompt, self._on_trial.values())):
                free = [each for each in free if not self._is_prompt(each)]
            if free:
                chosen = min(free, key=lambda each: self._failed_at.get(each.id, 0.0))
                self._on_trial[chosen.team.id] = chosen
                return chosen
            if not pending:
                self.backoff.succeeded()
            if not self._stop.is_set():
                self._changed.wait(_LOOK_EVERY_S)
            return None

    def _is_prompt(self, submission: Submission) -> bool:
        return bool(submission.version and stored_prompt(self._database, submission.version))

    def _settle(self, submission: Submission) -> None:
        self._failed_at[submission.id] = time.monotonic()
        try:
            passed, report = self._outcome(submission)
            status = SubmissionStatus.ACCEPTED if passed else SubmissionStatus.REJECTED
            settle_submission(self._database, submission, status, report)
            log.info("%s is %s for %s.", submission.version, status, submission.game)
            del self._failed_at[submission.id], self._deaths[submission.id]
        finally:
            with self._changed:
                del self._on_trial[submission.team.id]

    def _outcome(self, submission: Submission) -> tuple[bool, str]:
        assert submission.version
        game_config = self._competition.game_configs.get(submission.game)
        if game_config is None:
            return False, f"The competition no longer has the game {submission.game}."
        [program] = load_programs(self._database, [submission.version.id]).values()
        team, prompts = submission.team.name, self._competition.prompts
        used = usage_of_teams(self._database).get(team, Tokens()).total
        left = prompts.token_budget - used if prompts else 0
        try:
            passed, report, tokens = _in_a_process(program, game_config.setup, left, self._stop)
        except ChildDied as death:
            self._deaths[submission.id] += 1
            if self._deaths[submission.id] <= _DEATHS_TOLERATED or self._stop.is_set():
                raise
            return False, (
                f"The trial's own process ended with status {death.status}. "
                "That happened every time. Please tell the organiser."
            )
        add_usage(self._database, None, [(team, tokens)])
        if passed is None:
            raise ArenaError(report)
        return passed, report


def _in_a_process(
    program: Program, setup: Setup, tokens_left: int, stop: threading.Event
) -> tuple[bool | None, str, Tokens]:
    """A trial parses a stranger's code and runs a referee. Neither belongs in the server."""
    child = Child("arena.hosting.submissions.trial")
    try:
        child.send((program, setup, tokens_left))
        while not child.has_begun_answering(0.2):
            if stop.is_set():
                raise ArenaError("The server is stopping.")
        passed, report, tokens = child.receive()
        return passed, report, tokens
    finally:
        child.stop()
