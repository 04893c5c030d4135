"""Trying pending submissions in turn. The database is the queue, so a restart loses none."""

import logging
import threading
import time
from collections import Counter
from typing import Any, NamedTuple

from arena.bots.prompts.access import Tokens
from arena.errors import ArenaError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.hosting.prompts import stored_prompt
from arena.store.bots import load_programs
from arena.store.competition.submissions import (
    Submission,
    SubmissionStatus,
    count_pending,
    pending_submissions,
    settle_submission,
    show_entries,
)
from arena.store.competition.teams import find_team
from arena.store.engine.database import Database
from arena.store.model_usage import add_usage, usage_of_teams
from arena.workers.child import Child, ChildDied

log = logging.getLogger(__name__)

_LOOK_EVERY_S = 5.0
_DEATHS_TOLERATED = 2
_LINGERS_AFTER_S = 4.0
"""A trial that lasts longer gives its place to the next one, and plays on beside it."""
_MOST_FOR_A_PLACE = 3
"""More would slow the machine so much that a bot's clock could no longer allow for it."""
_TRIALS_A_PROCESS = 25
_IDLE_S = 20.0

_NEEDS_A_PACKAGE = "If that is a library"
_NO_PACKAGES = (
    "This competition installs no packages, so use only Python's own, numpy, and modules that you "
    "send with the bot."
)


class Wait(NamedTuple):
    ahead: int
    wait_s: int


class TrialQueue:
    """`run` it in as many `threads` as it names."""

    def __init__(self, database: Database, competition: Competition, stop: threading.Event) -> None:
        self.backoff = Backoff("A trial")
        self.threads = _MOST_FOR_A_PLACE * competition.trials_at_once
        self._database = database
        self._competition = competition
        self._stop = stop
        self._changed = threading.Condition()
        self._on_trial: dict[int, tuple[Submission, float]] = {}
        """By team, with when it began."""
        self._failed_at: dict[int, float] = {}
        self._deaths: Counter[int] = Counter()
        self._idle: list[_TrialProcess] = []
        self._has_backlog = False
        self._usual_s = _LINGERS_AFTER_S / 2
        """How long a trial has lately held its place."""

    def is_behind(self) -> bool:
        """Whether submissions wait for a place, so that the ladder had better leave the cores."""
        return self._has_backlog and not self.backoff.is_failing

    def wait_for(self, submission: Submission) -> Wait:
        return Wait(ahead := count_pending(self._database, submission), self.wait_behind(ahead))

    def wait_behind(self, ahead: int) -> int:
        """About how many seconds a verdict takes."""
        return max(1, round(self._usual_s * (1 + ahead // self._competition.trials_at_once)))

    def wake(self) -> None:
        """Say that there is a new submission, or that `stop` is set."""
        with self._changed:
            self._changed.notify(self.threads if self._stop.is_set() else 1)

    def run(self) -> None:
        while not self._stop.is_set():
            try:
                if submission := self._claim():
                    self._settle(submission)
                    self.backoff.succeeded()
            except Exception as error:
                if not self._stop.is_set():
                    self._stop.wait(self.backoff.failed(error))
            self._end_idle_processes()
        self._end_idle_processes()

    def _claim(self) -> Submission | None:
        """Take the oldest, but only one of a team's at a time, and last those that went wrong."""
        with self._changed:
            now, pause_s = time.monotonic(), _LOOK_EVERY_S
            held_for = [at + _LINGERS_AFTER_S - now for _, at in self._on_trial.values()]
            held_for = [each for each in held_for if each > 0]
            has_place = len(held_for) < self._competition.trials_at_once
            if has_place or not self._has_backlog:
                free = self._free()
                self._has_backlog = len(free) > has_place
                if free and has_place:
                    chosen = min(free, key=lambda each: self._failed_at.get(each.id, 0.0))
                    self._on_trial[chosen.team.id] = chosen, now
                    self._changed.notify()
                    return chosen
            if self._has_backlog:
                pause_s = min(held_for)
            if not self._stop.is_set():
                self._changed.wait(pause_s)
            return None

    def _free(self) -> list[Submission]:
        if not (pending := pending_submissions(self._database)):
            self.backoff.succeeded()
        free = [each for each in pending if each.team.id not in self._on_trial]
        # A prompt's trial can last many minutes, so only one is under way at a time.
        if any(self._is_prompt(each) for each, _ in self._on_trial.values()):
            return [each for each in free if not self._is_prompt(each)]
        return free

    def _is_prompt(self, submission: Submission) -> bool:
        version = self._competition.prompts and submission.version
        return bool(version and stored_prompt(self._database, version))

    def _settle(self, submission: Submission) -> None:
        self._failed_at[submission.id] = time.monotonic()
        try:
            passed, report, match_s = self._outcome(submission)
            if not self._competition.requirements and _NEEDS_A_PACKAGE in report:
                report = report.rpartition(_NEEDS_A_PACKAGE)[0] + _NO_PACKAGES
            status = SubmissionStatus.ACCEPTED if passed else SubmissionStatus.REJECTED
            with self._database.all_or_nothing():
                settle_submission(self._database, submission, status, report, match_s)
                team = find_team(self._database, submission.team.name)
                if submission.submitted_at > self._competition.deadline(team):
                    show_entries(self._database, self._competition.closes)
            log.info("%s is %s for %s.", submission.version, status, submission.game)
            del self._failed_at[submission.id], self._deaths[submission.id]
        finally:
            with self._changed:
                _, began = self._on_trial.pop(submission.team.id)
                held_s = min(time.monotonic() - began, _LINGERS_AFTER_S)
                self._usual_s += (held_s - self._usual_s) / 10

    def _outcome(self, submission: Submission) -> tuple[bool, str, float | None]:
        assert submission.version
        game_config = self._competition.game_configs.get(submission.game)
        if game_config is None:
            return False, f"The competition no longer has the game {submission.game}.", None
        [program] = load_programs(self._database, [submission.version.id]).values()
        team, prompts = submission.team.name, self._competition.prompts
        used = usage_of_teams(self._database).get(team, Tokens()).total
        left = prompts.token_budget - used if prompts else 0
        try:
            passed, report, tokens, match_s = self._in_a_process((program, game_config.setup, left))
        except ChildDied as death:
            self._deaths[submission.id] += 1
            if self._deaths[submission.id] <= _DEATHS_TOLERATED or self._stop.is_set():
                raise
            ending = f"The trial's own process ended with status {death.status}."
            return False, f"{ending} That happened every time. Please tell the organiser.", None
        add_usage(self._database, None, [(team, tokens)])
        if passed is None:
            raise ArenaError(report)
        return passed, report, match_s

    def _in_a_process(self, trial: object) -> Any:
        """A trial parses a stranger's code and runs a referee. Neither belongs in the server."""
        with self._changed:
            process = self._idle.pop() if self._idle else _TrialProcess()
        try:
            process.send(trial)
            while not process.has_begun_answering(0.2):
                if self._stop.is_set():
                    raise ArenaError("The server is stopping.")
            outcome = process.receive()
        except BaseException:
            process.stop()
            raise
        process.trials, process.used_at = process.trials + 1, time.monotonic()
        if process.trials < _TRIALS_A_PROCESS:
            with self._changed:
                self._idle.append(process)
        else:
            process.stop()
        return outcome

    def _end_idle_processes(self) -> None:
        with self._changed:
            since = time.monotonic() - _IDLE_S * (not self._stop.is_set())
            ending = [each for each in self._idle if each.used_at <= since]
            self._idle = [each for each in self._idle if each not in ending]
        for process in ending:
            process.stop()


class _TrialProcess(Child):
    """Starting one costs more than a trial. It keeps the files of every bot that it has tried."""

    trials = 0
    used_at = 0.0

    def __init__(self) -> None:
        super().__init__("arena.hosting.submissions.trial")
