"""A tournament's rounds, laid out for a page: who sat with whom, and how they did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.tournaments import Kind, Tournament, list_entrants, load_rounds
from arena.tournament.scheduled import finished_rounds, stored_schedule
from arena.tournament.schedules.rounds import BracketRound, Round, Schedule
from arena.tournament.schedules.scores import Scores

_BRACKET_ENTRANTS = 32


class Placing(NamedTuple):
    version: Version
    seed: int
    share: float | None = None
    """Of its rivals' seats, how many it finished ahead of; None until its round is scored."""
    ahead: bool = False
    """It went through, or topped its table."""
    by_tie_break: bool = False


@dataclass(frozen=True)
class Stage:
    title: str
    tables: Sequence[Sequence[Placing]] = ()
    """Empty for a knockout's round that is still to be drawn."""
    byes: Sequence[Placing] = ()
    matches: int = 0
    pairs_off: bool = False
    """In a bracket, each two of its tables feed one of the next round's."""


class SwissRow(NamedTuple):
    version: Version
    points: float
    opposition: float


@dataclass(frozen=True)
class Rounds:
    stages: Sequence[Stage] = ()
    """Those to be listed: all of them, or a knockout's that are too large for its bracket."""
    bracket: Sequence[Stage] = ()
    swiss: Sequence[SwissRow] = ()


def lay_out_rounds(database: Database, tournament: Tournament) -> Rounds:
    if tournament.kind is not Kind.ORDINARY:
        return Rounds()
    schedule = stored_schedule(database, tournament)
    versions = list_entrants(database, tournament.id)
    field = {each.id: Placing(each, seed) for seed, each in enumerate(versions, start=1)}
    history = finished_rounds(database, tournament, schedule)
    stages = [
        Stage(
            title=schedule.title(round.number),
            tables=[[field[entrant] for entrant in pod.entrants] for pod in round.pods],
            byes=[field[entrant] for entrant in round.byes],
            matches=len(round.block_numbers) * schedule.block_size,
        )
        for round in map(Round.from_json, load_rounds(database, tournament.id))
    ]
    if (bracket := schedule.bracket(history)) is not None:
        stages = _bracket(schedule, bracket, stages, field)
        large = [stage for stage in stages if sum(map(len, stage.tables)) > _BRACKET_ENTRANTS]
        return Rounds(large, bracket=stages[len(large) :])
    if not (history and (standings := schedule.standings(history))):
        return Rounds(stages)
    for number, (_, scores) in enumerate(history):
        tables = [_scored(table, scores) for table in stages[number].tables]
        stages[number] = replace(stages[number], tables=tables)
    swiss = [
        SwissRow(field[entrant].version, float(points), float(opposition))
        for entrant, points, opposition in standings
    ]
    return Rounds(stages, swiss=swiss)


def _scored(table: Sequence[Placing], scores: Scores) -> list[Placing]:
    shares = [float(scores.share(each.version.id)) for each in table]
    return [
        each._replace(share=share, ahead=share == max(shares))
        for each, share in sorted(zip(table, shares, strict=True), key=lambda pair: -pair[1])
    ]


def _bracket(
    schedule: Schedule,
    bracket: Sequence[BracketRound],
    drawn: list[Stage],
    field: Mapping[int, Placing],
) -> list[Stage]:
    stages = drawn + [Stage(schedule.title(n)) for n in range(len(drawn), schedule.total_rounds)]
    for number, played in enumerate(bracket):
        stages[number] = replace(stages[number], tables=_finished(played, field))
    for number in reversed(range(len(drawn))):
        stages[number] = _leading_to(stages[number], stages[number + 1 : len(drawn)])
    return stages


def _finished(played: BracketRound, field: Mapping[int, Placing]) -> list[list[Placing]]:
    return [
        [
            Placing(field[row.entrant].version, row.seed, row.share, row.advances, row.by_tie_break)
            for row in table
        ]
        for table in played.tables
    ]


def _leading_to(stage: Stage, later: Sequence[Stage]) -> Stage:
    """Give each bye a table, and put the tables in the order in which their winners sit next."""
    following = [each.version.id for table in later[0].tables for each in table] if later else []
    position = {version_id: index for index, version_id in enumerate(following)}
    tables = [*([each] for each in stage.byes), *stage.tables]
    tables.sort(key=lambda table: position.get(table[0].version.id, 0))
    pairs_off = len(following) == len(tables) and all(len(table) <= 2 for table in tables)
    return replace(stage, tables=tables, byes=(), pairs_off=pairs_off)
