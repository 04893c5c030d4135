"""Remote bots as entries: who may dial in, and for how long a connection stays the entry."""

from collections.abc import Sequence
from typing import NamedTuple

from grpc import StatusCode

from arena.bots.source.snapshot import Program, pack
from arena.errors import InputError
from arena.hosting.config import Competition
from arena.hosting.submissions.intake import SubmissionIntake, SubmissionRefused, team_of
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.connection import Refused
from arena.store.bots import Version
from arena.store.competition.accounts import Account, list_accounts
from arena.store.competition.submissions import (
    EntryKind,
    Sender,
    SubmissionStatus,
    add_submission,
    list_entries,
)
from arena.store.competition.teams import Team
from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.text import printable

BAD_TOKEN = "The token is wrong or has been revoked. Ask the organiser for one."

_BUILD_LIMIT = 200
_REPORT = "It runs on the team's own machine, and plays only while it is connected."


class RemoteEntry(NamedTuple):
    """What a connection was admitted as."""

    account: Account
    team: Team
    game: str
    version: Version


def turned_away(reason: str) -> Refused:
    """A refusal that dialling again will not change."""
    return Refused(reason, StatusCode.FAILED_PRECONDITION)


class RemoteEntries:
    def __init__(self, database: Database, competition: Competition) -> None:
        self._database = database
        self._competition = competition
        self._intake = SubmissionIntake(database, competition, lambda: None)

    def enter(self, account: Account, hello: pb.Hello) -> RemoteEntry:
        """Make this bot its team's entry, unless it is already, or raise Refused."""
        competition, at = self._competition, now()
        try:
            team = team_of(account)
            game = competition.game_config(printable(hello.game[:60]) or None).name
        except InputError as error:
            raise turned_away(str(error)) from None
        if refusal := self._objection_to(team):
            raise refusal
        program = _stand_in(team, hello.build)
        version = self._versions(game).get(team.id)
        if version is None or version.digest != program.snapshot.digest:
            try:
                self._intake.admit(account, at)
            except SubmissionRefused as error:
                raise Refused(str(error), StatusCode.RESOURCE_EXHAUSTED) from None
            sender, kind = Sender(team, account.member, game, at), EntryKind.REMOTE
            entry = add_submission(
                self._database, sender, program, SubmissionStatus.ACCEPTED, _REPORT, kind
            )
            assert entry.version
            version = entry.version
        return RemoteEntry(account, team, game, version)

    def objections(self, admitted: Sequence[RemoteEntry]) -> list[Refused | None]:
        """For each, why it no longer holds, if it does not."""
        teams = {a.id: a.team for a in list_accounts(self._database) if not a.revoked_at}
        versions = {game: self._versions(game) for game in {each.game for each in admitted}}

        def objection(remote: RemoteEntry) -> Refused | None:
            if (team := teams.get(remote.account.id)) is None:
                return Refused(BAD_TOKEN)
            entry = versions[remote.game].get(team.id)
            if entry and entry.id != remote.version.id:
                return turned_away(f"{entry} is now the team's entry, in place of this bot.")
            return self._objection_to(team)

        return list(map(objection, admitted))

    def _objection_to(self, team: Team) -> Refused | None:
        competition, at = self._competition, now()
        if team.retired:
            return turned_away(f"The organiser has retired {team.name}.")
        if competition.opens and at < competition.opens:
            opens = competition.when(competition.opens)
            return Refused(f"Entries open on {opens}.", StatusCode.UNAVAILABLE)
        if at > competition.deadline(team):
            return turned_away(f"Entries closed on {competition.when(competition.deadline(team))}.")
        return None

    def _versions(self, game: str) -> dict[int, Version]:
        """Each team's entry, by the team's id."""
        entries = list_entries(self._database, game, self._competition.closes)
        return {entry.team.id: entry.version for entry in entries if entry.version}


def _stand_in(team: Team, build: str) -> Program:
    """A version is known by its files. A remote one has a note instead, which nothing can run."""
    note = f"A remote bot. Its code was never sent here.\nBuild: {build[:_BUILD_LIMIT]}\n"
    return Program(team.name, pack({"REMOTE.txt": note.encode()}))
