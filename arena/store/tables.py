"""The tables. Any change here needs a migration in migrations/versions."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Index,
    MetaData,
    TypeDecorator,
    UniqueConstraint,
    false,
    text,
)
from sqlmodel import Field, SQLModel

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

_CLUSTERED = {"sqlite_with_rowid": False}
_FAULTED = text("fault IS NOT NULL")


class Moment(TypeDecorator[datetime]):
    """A time that goes in and comes out in UTC, whichever the database."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Row(SQLModel):
    """The base of our tables, which keeps them apart from any that a plug-in declares.

    SQLModel names each table after its class, in lower case.
    """

    metadata = metadata


class Bots(Row, table=True):
    __table_args__ = (UniqueConstraint("name", "sample"),)

    id: int = Field(primary_key=True)
    name: str
    sample: bool
    retired: bool


class Snapshots(Row, table=True):
    digest: str = Field(primary_key=True)
    archive: bytes


class Versions(Row, table=True):
    __table_args__ = (UniqueConstraint("bot_id", "number"),)

    id: int = Field(primary_key=True)
    bot_id: int = Field(foreign_key="bots.id")
    number: int
    digest: str = Field(foreign_key="snapshots.digest")
    params: str
    """Canonical JSON."""
    recency: int
    """Highest for the bot's latest version, which is the one whose files were entered last."""
    created_at: datetime = Field(sa_type=Moment)


class Ladders(Row, table=True):
    __table_args__ = (
        UniqueConstraint(
            *("game", "rules_version", "players", "options", "move_time_s", "bank_s"),
            name="uq_ladders_identity",
        ),
    )

    id: int = Field(primary_key=True)
    game: str
    rules_version: int
    players: int
    options: str
    """Canonical JSON."""
    move_time_s: float
    bank_s: float
    winner_only: bool
    """Copied from the game, so that a ladder can be rated where its game is not installed."""


class Tournaments(Row, table=True):
    id: int = Field(primary_key=True)
    kind: str
    ladder_id: int = Field(foreign_key="ladders.id", index=True)
    seed: bytes = Field(index=True)
    schedule: str
    settings: Any = Field(sa_type=JSON, nullable=False)
    conclusion: Any = Field(sa_type=JSON, nullable=False)
    rated: bool
    excluded: bool
    planned: int | None = Field(sa_type=BigInteger)
    matches: int = Field(sa_type=BigInteger)
    """This total and the next two change in the transaction that records the matches."""
    moves: int = Field(sa_type=BigInteger)
    asked: int = Field(sa_type=BigInteger)
    started_at: datetime = Field(sa_type=Moment)
    played_at: datetime | None = Field(sa_type=Moment)
    heartbeat_at: datetime | None = Field(sa_type=Moment)
    finished_at: datetime | None = Field(sa_type=Moment)


class Entrants(Row, table=True):
    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    position: int = Field(primary_key=True)
    version_id: int = Field(foreign_key="versions.id", index=True)


class Rounds(Row, table=True):
    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    number: int = Field(primary_key=True)
    plan: Any = Field(sa_type=JSON, nullable=False)


class Blocks(Row, table=True):
    """A block of which at least one match is recorded."""

    __table_args__ = (_CLUSTERED,)

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id")
    number: int = Field(primary_key=True)
    seed: bytes = Field(index=True)
    size: int
    """How many matches the whole block has."""


class Matches(Row, table=True):
    __table_args__ = (
        UniqueConstraint("tournament_id", "block", "rotation"),
        Index(None, "tournament_id", "id"),
        Index(None, "ladder_id", "id"),
    )

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    """Ids rise in the order of commits, because writers take turns."""
    tournament_id: int = Field(foreign_key="tournaments.id")
    ladder_id: int = Field(foreign_key="ladders.id")
    block: int
    rotation: int
    moves: int
    drawn: bool
    """Whether every seat shares the first place."""
    played_at: datetime = Field(sa_type=Moment)
    outcome: bytes
    """What the ratings need of the seats, from `pack_outcome`: one row to read, not ten."""


class Seats(Row, table=True):
    __table_args__ = (
        Index(None, "version_id", "match_id"),
        Index("ix_seats_faulted", "match_id", sqlite_where=_FAULTED, postgresql_where=_FAULTED),
        _CLUSTERED,
    )

    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    seat: int = Field(primary_key=True)
    version_id: int = Field(foreign_key="versions.id")
    place: int
    score: float
    asked: int
    time_s: float
    slowest_s: float
    fault: str | None
    fault_move: int | None
    fault_reason: str | None


class Replays(Row, table=True):
    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    replay: bytes


class Logs(Row, table=True):
    match_id: int = Field(primary_key=True, foreign_key="matches.id")
    seat: int = Field(primary_key=True)
    entries: bytes
    """A JSON list of [move, text], compressed with zlib."""


class Teams(Row, table=True):
    """A team in a hosted competition. Its name is its bot's, so no other bot can take it."""

    id: int = Field(primary_key=True)
    bot_id: int = Field(foreign_key="bots.id", unique=True)
    extended_to: datetime | None = Field(sa_type=Moment)


class Tokens(Row, table=True):
    id: int = Field(primary_key=True)
    digest: str = Field(unique=True)
    member: str
    team_id: int | None = Field(foreign_key="teams.id")
    """None for an organiser."""
    issued_at: datetime = Field(sa_type=Moment)
    revoked_at: datetime | None = Field(sa_type=Moment)
    admin: bool = Field(sa_column_kwargs={"server_default": false()})
    """Whether an organiser may change things in the browser, and not only read."""
    removed: bool = Field(sa_column_kwargs={"server_default": false()})
    """Whether the member has left the class, and so gets no grade."""
    details: Any = Field(sa_type=JSON, nullable=True)
    """The cells of a class list that tell who the member is, by their headings."""


class Sessions(Row, table=True):
    """A browser that has signed in with a token."""

    digest: str = Field(primary_key=True)
    token_id: int = Field(foreign_key="tokens.id")
    expires_at: datetime = Field(sa_type=Moment)


class Submissions(Row, table=True):
    id: int = Field(primary_key=True)
    team_id: int = Field(foreign_key="teams.id", index=True)
    game: str
    member: str
    kind: str
    version_id: int | None = Field(foreign_key="versions.id")
    """None if the upload was no bot at all."""
    restored: bool
    status: str = Field(index=True)
    report: str
    submitted_at: datetime = Field(sa_type=Moment)
    match_s: float | None
    """How long the bot thought in a match of its trial."""


class Changes(Row, table=True):
    """What an organiser did."""

    id: int = Field(primary_key=True)
    at: datetime = Field(sa_type=Moment)
    who: str
    what: str
    effects: Any = Field(sa_type=JSON, nullable=False)


class Sheets(Row, table=True):
    """Grades as they were printed."""

    id: int = Field(primary_key=True)
    at: datetime = Field(sa_type=Moment)
    grades: Any = Field(sa_type=JSON, nullable=False)
    members: Any = Field(sa_type=JSON, nullable=False)


class ModelUsage(Row, table=True):
    """The tokens that a prompt bot has used in one run, in finished matches or not."""

    id: int = Field(primary_key=True)
    tournament_id: int | None = Field(foreign_key="tournaments.id")
    """None for a team's trials."""
    bot: str = Field(index=True)
    input: int = Field(sa_type=BigInteger)
    output: int = Field(sa_type=BigInteger)


class Cache(Row, table=True):
    """Something computed from the matches. Any row can be deleted at any time."""

    key: str = Field(primary_key=True)
    stamp: str
    """Tells which matches the value came from."""
    value: bytes


# Queries are written against these, in SQLAlchemy's core: objects for rows would cost too much.
bots = metadata.tables["bots"]
snapshots = metadata.tables["snapshots"]
versions = metadata.tables["versions"]
ladders = metadata.tables["ladders"]
tournaments = metadata.tables["tournaments"]
entrants = metadata.tables["entrants"]
rounds = metadata.tables["rounds"]
blocks = metadata.tables["blocks"]
matches = metadata.tables["matches"]
seats = metadata.tables["seats"]
replays = metadata.tables["replays"]
logs = metadata.tables["logs"]
teams = metadata.tables["teams"]
tokens = metadata.tables["tokens"]
sessions = metadata.tables["sessions"]
submissions = metadata.tables["submissions"]
changes = metadata.tables["changes"]
sheets = metadata.tables["sheets"]
model_usage = metadata.tables["modelusage"]
cache = metadata.tables["cache"]
