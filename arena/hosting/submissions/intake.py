"""Taking submissions: who may send one, when, and how often."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import IO

from arena.bots.prompts.access import Tokens
from arena.bots.source.snapshot import Program
from arena.bots.source.spec import parse_params
from arena.bots.source.uploads import read_upload
from arena.errors import InputError
from arena.hosting.config import Competition
from arena.store.competition.accounts import Account
from arena.store.competition.submissions import (
    Sender,
    Submission,
    SubmissionStatus,
    add_submission,
    restore_submission,
    submission_times,
    team_submissions,
)
from arena.store.competition.teams import Team
from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.store.model_usage import usage_of_teams
from arena.text import counted, printable, seconds

log = logging.getLogger(__name__)

_HOUR = timedelta(hours=1)
_DOUBLE_CLICK = timedelta(seconds=10)


class SubmissionRefused(InputError):
    """The submission is turned away whatever it holds."""

    def __init__(self, message: str, retry_after_s: float | None = None) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s
        """Set if the team has only been too quick."""


@dataclass(frozen=True)
class TeamView:
    """A team's submissions, for its page and its JSON alike."""

    team: Team
    deadline: datetime
    submissions: list[Submission]
    """The newest first."""
    tokens_used: int

    def entry(self, game: str) -> Submission | None:
        accepted = (
            s for s in self.submissions if s.game == game and s.status is SubmissionStatus.ACCEPTED
        )
        return next((each for each in accepted if each.submitted_at <= self.deadline), None)


class SubmissionIntake:
    """Threads may share it."""

    def __init__(
        self, database: Database, competition: Competition, on_submission: Callable[[], None]
    ) -> None:
        self._database = database
        self._competition = competition
        self._on_submission = on_submission

    def admit(self, account: Account, at: datetime, *, restoring: bool = False) -> Team:
        """Return the team that may submit at this time, or raise SubmissionRefused."""
        competition, team = self._competition, team_of(account)
        if team.retired:
            raise SubmissionRefused(f"The organiser has retired {team.name}, so it cannot submit.")
        if competition.opens and at < competition.opens:
            raise SubmissionRefused(f"Entries open on {competition.when(competition.opens)}.")
        if at > competition.deadline(team):
            raise SubmissionRefused(
                f"Entries closed on {competition.when(competition.deadline(team))}."
            )
        most = competition.submissions_an_hour
        recent = submission_times(self._database, team, at - _HOUR, restored=restoring)
        if len(recent) >= most:
            wait_s = (recent[-most] + _HOUR - at).total_seconds()
            raise SubmissionRefused(
                f"A team may {'go back' if restoring else 'submit'} {counted(most, 'time')} an "
                f"hour. Try again in {seconds(max(1, round(wait_s)), 2)}.",
                wait_s,
            )
        return team

    def obstacle_for(self, account: Account) -> str | None:
        """Say why this account cannot submit just now."""
        try:
            self.admit(account, now())
        except SubmissionRefused as refusal:
            return str(refusal)
        return None

    def view(self, team: Team) -> TeamView:
        submissions = team_submissions(self._database, team)
        used = usage_of_teams(self._database).get(team.name, Tokens()).total
        return TeamView(team, self._competition.deadline(team), submissions, used)

    def receive(
        self,
        account: Account,
        game: str,
        at: datetime,
        file: IO[bytes],
        name: str,
        params: str,
        *,
        clicked: bool = False,
    ) -> Submission:
        """Queue an upload that was whole `at` some time. One that is no bot is rejected at once.

        If it was `clicked` for in a form, the same again within moments is no new submission.
        """
        team = self.admit(account, at)
        sender = Sender(team, account.member, game, at)
        own = team_submissions(self._database, team)[:1] if clicked else []
        just_now = [s for s in own if s.game == game and at - s.submitted_at < _DOUBLE_CLICK]
        packages, prompts = self._competition.requirements, bool(self._competition.prompts)
        try:
            snapshot = read_upload(
                file.read(), name, requirements_allowed=packages, prompts_allowed=prompts
            )
            program = Program(team.name, snapshot, parse_params(params) if params else {})
        except InputError as error:
            if just_now and just_now[0].report == printable(str(error)):
                return just_now[0]
            log.info("%s sent something for %s that is no bot.", team.name, game)
            return add_submission(
                self._database, sender, None, SubmissionStatus.REJECTED, str(error)
            )
        for each in just_now:
            if each.version and each.version.digest == snapshot.digest and not each.restored:
                return each
        submission = add_submission(self._database, sender, program)
        log.info("%s submitted %s for %s.", account.member, submission.version, game)
        self._on_submission()
        return submission

    def restore(self, account: Account, game: str, number: int) -> Submission:
        """Go back to a version that has passed its trial in this game."""
        with self._database.all_or_nothing():
            at = now()
            team = self.admit(account, at, restoring=True)
            passed = {
                each.version.number: each
                for each in team_submissions(self._database, team)
                if each.version and each.game == game and each.status is SubmissionStatus.ACCEPTED
            }
            if number not in passed:
                raise InputError(
                    f"{team.name} has no version {number} that passed its trial in {game}. "
                    f"Those that did: {', '.join(map(str, sorted(passed))) or 'none yet'}."
                )
            sender = Sender(team, account.member, game, at)
            submission = restore_submission(self._database, sender, passed[number])
        log.info("%s went back to %s for %s.", account.member, submission.version, game)
        return submission


def team_of(account: Account) -> Team:
    if account.team is None:
        raise SubmissionRefused("An organiser's token belongs to no team. Use a team's token.")
    return account.team
