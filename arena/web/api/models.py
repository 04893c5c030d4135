"""What the API answers with. The docstrings here are its reference."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Settings = dict[str, bool | int | float | str]


class Model(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class Failure(Model):
    """The body of every answer with a status of 400 or more."""

    detail: str


class Game(Model):
    name: str
    title: str
    summary: str
    version: int
    """The latest version of its rules."""
    table_sizes: list[int]
    default_players: int


class Ladder(Model):
    """The conditions under which matches are rated together."""

    id: int
    game: str
    rules_version: int
    players: int
    options: Settings
    move_time_s: float
    bank_s: float
    matches: int
    played_at: datetime | None


class Standing(Model):
    rank: int
    bot: str
    version: int
    elo: float
    low: float | None
    """The lower end of the 95% interval; null where the results give none."""
    high: float | None
    matches: int
    faults: int
    win_rate: float
    move_time_s: float | None
    """The mean time charged for a move."""
    group: int
    """From 1. No match connects two groups, so each has ranks of its own."""
    close_to_above: bool
    """The results do not yet tell it from the one ranked just above."""
    provisional: bool
    unbeaten: bool
    winless: bool
    sample: bool
    retired: bool
    params: Settings


class Leaderboard(Model):
    ladder: Ladder
    matches: int
    """How many matches were rated."""
    behind: int
    """How many newer matches are still being rated. Ask again for them."""
    standings: list[Standing]


class Version(Model):
    number: int
    params: Settings
    created_at: datetime


class Bot(Model):
    name: str
    sample: bool
    retired: bool
    versions: list[Version]


class Entrant(Model):
    bot: str
    version: int


class Rivalry(Entrant):
    """How often a version's seats finished ahead of, level with and behind this opponent's."""

    ahead: int
    level: int
    behind: int


class Point(Model):
    """A bot's rating from the ladder's first so many matches."""

    matches: int
    version: int
    elo: float
    low: float | None
    high: float | None


class SeatResult(Model):
    seat: int
    matches: int
    win_rate: float
    mean_place: float


class Career(Model):
    """One version on one ladder. A list is null while a large ladder is first worked through."""

    standing: Standing
    """Its rank here is among all versions."""
    history: list[Point] | None
    """The bot's ratings, each of its latest version at the time."""
    opponents: list[Rivalry] | None
    seats: list[SeatResult] | None


class Tournament(Model):
    id: int
    kind: str
    """`ordinary`, `compare`, `tune`, `continuous`, or `grading`, which only an organiser sees."""
    ladder: Ladder
    schedule: str
    status: Literal["running", "interrupted", "finished"]
    rated: bool
    excluded: bool
    matches: int
    planned: int | None
    started_at: datetime
    finished_at: datetime | None


class TournamentDetail(Tournament):
    seed: str | None
    """In hexadecimal; null until every tournament with this seed has ended."""
    entrants: list[Entrant]
    """In seeding order."""
    champion: Entrant | None
    behind: int
    """How many newer matches the standings lack."""
    standings: list[Standing]


class Seat(Entrant):
    place: int
    """1 is best, and ties share a place."""
    score: float
    fault: Literal["timeout", "illegal", "crash", "no-show"] | None


class _Played(Model):
    id: int
    tournament: int
    ladder: int
    game: str
    block: int
    moves: int
    played_at: datetime
    uncounted: str | None
    """Why it is not on its ladder: excluded, unrated, comparison, tuning or grading."""


class Match(_Played):
    seats: list[Seat]


class Matches(Model):
    matches: list[Match]
    """The newest first."""
    older: int | None
    """Give it as `before` for the next page; null on the last."""
    ignored: list[str]
    """The request's parameters that mean nothing here."""


class LogEntry(Model):
    move: int
    text: str


class SeatDetail(Seat):
    asked: int
    """How many moves the bot was asked for."""
    time_s: float
    slowest_s: float
    fault_move: int | None
    fault_reason: str | None
    """Null also where `log` is."""
    log: list[LogEntry] | None
    """Null while the deal is sealed, or if you may not read this bot's logs."""


class MatchDetail(_Played):
    sealed: bool
    """Its deal still has matches to be played, so it has no replay yet."""
    seats: list[SeatDetail]


class Event(Model):
    move: int
    """The move that it followed from; 0 is the deal."""
    event: Any
    """Its fields, with the name of its class under `type`."""
    text: str
