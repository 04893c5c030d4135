"""The JSON of a competition's routes. Each model takes only the fields that it declares."""

from dataclasses import asdict, fields
from datetime import datetime
from typing import Self

from pydantic import BaseModel, Field

from arena.bots.process.toolchains import installed_languages
from arena.errors import ArenaError
from arena.hosting.config import Competition, GameConfig
from arena.hosting.remote.service import RemoteService
from arena.hosting.server import CompetitionServer
from arena.hosting.submissions.trial_queue import Wait
from arena.store.competition.submissions import (
    EntryKind,
    Submission,
    SubmissionStatus,
    count_pending,
)


class HostedGame(BaseModel):
    rules_version: int
    players: int
    options: dict[str, bool | int | float | str]
    move_time_s: float
    bank_s: float
    start_time_s: float
    memory_bytes: int

    @classmethod
    def of(cls, game_config: GameConfig) -> Self:
        setup, game = game_config.setup, game_config.setup.game
        table = {"rules_version": game.version, "players": game.players, "options": game.options}
        return cls.model_validate(table | asdict(setup.clock) | asdict(setup.limits))


class RemoteTerms(BaseModel):
    host: str | None = Field(description="Null if it is the site's own.")
    port: int
    tls: bool

    @classmethod
    def of(cls, service: RemoteService) -> Self:
        settings = service.settings
        return cls(host=settings.host_name, port=service.port, tls=settings.tls is not None)


class PromptLimits(BaseModel):
    models: list[str] = Field(description="The first is for a bot that names none.")
    token_budget: int = Field(description="For each team, over its trials and the ladder.")


class CompetitionTerms(BaseModel):
    name: str
    opens: datetime | None
    closes: datetime
    games: dict[str, HostedGame]
    upload_bytes: int = Field(description="The largest upload that is taken.")
    submissions_an_hour: int = Field(description="For each team.")
    requirements: bool = Field(description="Whether a bot may have Python packages installed.")
    remote: RemoteTerms | None = Field(description="Where remote bots dial, if they may.")
    languages: list[str] = Field(description="Those that the server can build and run.")
    prompts: PromptLimits | None = Field(description="Null if it takes no prompt bots.")

    @classmethod
    def of(cls, competition: Competition, remote: RemoteService | None) -> Self:
        games = {name: HostedGame.of(each) for name, each in competition.game_configs.items()}
        port = remote and RemoteTerms.of(remote)
        told: dict[str, object] = {
            **competition.dates._asdict(),
            "games": games,
            "remote": port,
            "languages": installed_languages(),
        }
        told["prompts"] = competition.prompts and dict(competition.prompts)
        return cls.model_validate(dict(competition) | told)


class Submitted(BaseModel):
    id: int
    team: str
    game: str
    member: str
    kind: EntryKind
    version: int | None = Field(description="Null if the upload was no bot at all.")
    restored: bool = Field(description="Whether it went back to an earlier version.")
    status: SubmissionStatus
    report: str = Field(description="How its trial went, with the traceback of a failure.")
    submitted_at: datetime
    ahead: int | None = Field(description="While it is pending, how many trials come before it.")
    wait_s: int | None = Field(description="And about how long its verdict will take.")

    @classmethod
    def of(cls, submission: Submission, wait: Wait | None = None) -> Self:
        stored = {each.name: getattr(submission, each.name) for each in fields(submission)}
        number = submission.version and submission.version.number
        told = {"team": submission.team.name, "version": number}
        told |= wait._asdict() if wait else dict.fromkeys(Wait._fields)
        return cls.model_validate(stored | told)


class OwnTeam(BaseModel):
    team: str
    member: str
    deadline: datetime
    retired: bool
    obstacle: str | None = Field(description="Why the team cannot submit just now, if it cannot.")
    tokens_used: int = Field(description="By its prompt bots, in trials and on the ladder.")
    entries: dict[str, int | None] = Field(description="The active version in each game.")
    submissions: list[Submitted] = Field(description="The newest first.")


class Health(BaseModel):
    healthy: bool
    database: bool = Field(description="False while it cannot be reached, or its file is gone.")
    ladder: bool = Field(description="False while it fails and is being retried.")
    trials: bool = Field(description="Likewise.")
    remote: bool = Field(description="False while the port for remote bots is down.")
    pending: int = Field(description="How many submissions await their trial.")

    @classmethod
    def of(cls, host: CompetitionServer) -> Self:
        parts = {
            "ladder": not any(each.backoff.is_failing for each in (host.ladder, *host.other_lanes)),
            "trials": not host.trials.backoff.is_failing,
            "remote": not (host.remote and host.remote.backoff.is_failing),
            "database": True,
        }
        try:
            pending = count_pending(host.database)
        except ArenaError:
            pending, parts["database"] = 0, False
        return cls(healthy=all(parts.values()), pending=pending, **parts)
