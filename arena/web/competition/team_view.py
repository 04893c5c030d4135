"""A team's standing with the intake, for its page and its JSON alike."""

from dataclasses import dataclass
from datetime import datetime

from arena.hosting.server import CompetitionServer
from arena.hosting.submissions.intake import SubmissionRefused
from arena.store.competition.accounts import Account
from arena.store.competition.submissions import Submission, SubmissionStatus, team_submissions
from arena.store.competition.teams import Team
from arena.store.engine.values import now


@dataclass(frozen=True)
class TeamView:
    team: Team
    deadline: datetime
    submissions: list[Submission]
    """The newest first."""

    def entry(self, game: str) -> Submission | None:
        accepted = (
            s for s in self.submissions if s.game == game and s.status is SubmissionStatus.ACCEPTED
        )
        return next((each for each in accepted if each.submitted_at <= self.deadline), None)


def view_team(host: CompetitionServer, team: Team) -> TeamView:
    return TeamView(team, host.competition.deadline(team), team_submissions(host.database, team))


def obstacle_for(host: CompetitionServer, account: Account) -> str | None:
    """Say why this account cannot submit just now."""
    try:
        host.intake.admit(account, now())
    except SubmissionRefused as refusal:
        return str(refusal)
    return None
