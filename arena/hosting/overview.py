"""How every team is doing, for the organiser's page and for `arena host status`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from arena.hosting.config import Competition, GameConfig
from arena.store.competition.accounts import members_by_team
from arena.store.competition.submissions import (
    Submission,
    SubmissionStatus,
    latest_submissions,
    list_entries,
    pending_submissions,
)
from arena.store.competition.teams import Team, standing_teams
from arena.store.engine.database import Database
from arena.store.faults import cause_of
from arena.store.ladders import Ladder, find_ladder
from arena.store.standings.leaderboard import Standings

_MOST_REASONS = 5
_LONGEST_REASON = 160
_PREAMBLE = re.compile(r"^(In trial match \d+, at move \d+, it |.{1,64}? cannot play\. )")


class State(StrEnum):
    """Those who need help most come first."""

    FAILING = "failing"
    """No upload has passed."""
    NEVER_SUBMITTED = "never-submitted"
    TOO_LATE = "too-late"
    """Its deadline was moved to before all that passed."""
    LATEST_FAILED = "latest-failed"
    """An earlier upload plays."""
    WAITING = "waiting"
    PLAYING = "playing"
    RETIRED = "retired"

    @property
    def label(self) -> str:
        return "All trials fail" if self is State.FAILING else self.replace("-", " ").capitalize()

    @property
    def need(self) -> int:
        return _NEED[self]


_NEED = {state: place for place, state in enumerate(State)}


class InGame(NamedTuple):
    state: State
    version: int | None
    rank: int | None
    faults: int
    last: Submission | None

    @property
    def reason(self) -> str | None:
        """Why the last submission failed, in a line."""
        if self.last is None or self.last.status is not SubmissionStatus.REJECTED:
            return None
        line = _PREAMBLE.sub("", self.last.report.partition("\n")[0])
        return line[:1].upper() + line[1:_LONGEST_REASON] + "…" * (len(line) > _LONGEST_REASON)


@dataclass(frozen=True)
class TeamRow:
    team: Team
    members: list[str]
    extended_to: datetime | None
    games: dict[str, InGame]

    @property
    def telling(self) -> InGame:
        """The game in which it needs help most, of those that it has tried."""
        tried = [each for each in self.games.values() if each.last] or self.games.values()
        return min(tried, key=lambda each: each.state.need)

    @property
    def state(self) -> State:
        return self.telling.state

    @property
    def submitted_at(self) -> datetime | None:
        return max((g.last.submitted_at for g in self.games.values() if g.last), default=None)

    @property
    def faults(self) -> int:
        return sum(each.faults for each in self.games.values())

    def to_dict(self) -> dict[str, object]:
        return {
            "team": self.team.name,
            "state": self.state,
            "members": self.members,
            "submitted_at": _moment(self.submitted_at),
            "reason": self.telling.reason,
            "extended_to": _moment(self.extended_to),
            "games": {
                game: {"state": g.state, "version": g.version, "rank": g.rank, "faults": g.faults}
                for game, g in self.games.items()
            },
        }


@dataclass(frozen=True)
class Overview:
    teams: list[TeamRow]
    """By need, and then by name."""
    pending: int

    @property
    def counts(self) -> dict[State, int]:
        return dict(Counter(row.state for row in self.teams))

    @property
    def reasons(self) -> list[tuple[str, int]]:
        """The commonest causes of a failed last upload: an example, and how many teams have it."""
        teams, examples = Counter[str](), dict[str, str]()
        for row in self.teams:
            own = {cause_of(g.reason): g.reason for g in row.games.values() if g.reason}
            teams.update(() if row.team.retired else own.keys())
            examples |= own
        return [(examples[cause], count) for cause, count in teams.most_common(_MOST_REASONS)]

    def to_dict(self) -> dict[str, object]:
        return {
            "teams": [row.to_dict() for row in self.teams],
            "counts": dict.fromkeys(State, 0) | self.counts,
            "reasons": [{"reason": reason, "teams": count} for reason, count in self.reasons],
            "pending": self.pending,
        }


def overview(
    database: Database, competition: Competition, standings: Callable[[Ladder], Standings]
) -> Overview:
    with database.at_one_moment():
        teams, members = standing_teams(database), members_by_team(database)
        pending = pending_submissions(database)
        games = {
            name: _in_game(database, competition, game_config, teams, pending, standings)
            for name, game_config in competition.game_configs.items()
        }
    rows = [
        TeamRow(
            team,
            members.get(team.id, []),
            team.extended_to if competition.deadline(team) > competition.closes else None,
            {name: found[team.id] for name, found in games.items()},
        )
        for team in teams
    ]
    return Overview(sorted(rows, key=lambda row: row.state.need), len(pending))


def _in_game(
    database: Database,
    competition: Competition,
    game_config: GameConfig,
    teams: Iterable[Team],
    pending: Iterable[Submission],
    standings: Callable[[Ladder], Standings],
) -> dict[int, InGame]:
    game, setup = game_config.name, game_config.setup
    entries = {each.team.id: each for each in list_entries(database, game, competition.closes)}
    lasts = {each.team.id: each for each in latest_submissions(database, game)}
    waiting = {each.team.id for each in pending if each.game == game}
    ladder = find_ladder(database, setup.game, setup.clock)
    ranked = {row.version_id: row for row in standings(ladder).rows} if ladder else {}
    found = {}
    for team in teams:
        entry, last = entries.get(team.id), lasts.get(team.id)
        version = entry.version if entry else None
        row = ranked.get(version.id) if version else None
        found[team.id] = InGame(
            _state(team, entry, last, team.id in waiting),
            version.number if version else None,
            row.rank if row else None,
            row.faults if row else 0,
            last,
        )
    return found


def _state(team: Team, entry: Submission | None, last: Submission | None, waits: bool) -> State:
    if team.retired:
        return State.RETIRED
    if waits or last is None:
        return State.WAITING if waits else State.NEVER_SUBMITTED
    if last.status is SubmissionStatus.REJECTED:
        return State.LATEST_FAILED if entry else State.FAILING
    return State.PLAYING if entry else State.TOO_LATE


def _moment(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds") if moment else None
