"""A tournament's rounds, laid out for a page: who sat with whom, and how they did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.tournaments import Kind, Tournament, list_entrants, load_rounds
from arena.tournament.scheduled import finished_rounds, round_scores, stored_schedule
from arena.tournament.schedules.rounds import BracketRound, Round, Schedule, snake
from arena.tournament.schedules.scores import Scores

_BRACKET_ENTRANTS = 32


class Placing(NamedTuple):
    version: Version
    seed: int
    share: float | None = None
    """Of its rivals' seats, how many it finished ahead of; None until it has played."""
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
    undrawn: int = 1
    """How many places to keep for its tables until it is drawn."""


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
    current: int | None = None
    """The number of the round under way, from 1, where each round is drawn from the last."""
    total: int = 0


def lay_out_rounds(database: Database, tournament: Tournament) -> Rounds:
    if tournament.kind is not Kind.ORDINARY:
        return Rounds()
    schedule = stored_schedule(database, tournament)
    versions = list_entrants(database, tournament.id)
    field = {each.id: Placing(each, seed) for seed, each in enumerate(versions, start=1)}
    history = finished_rounds(database, tournament, schedule)
    drawn = [*map(Round.from_json, load_rounds(database, tournament.id))]
    stages = [
        Stage(
            title=schedule.title(round.number),
            tables=[[field[entrant] for entrant in pod.entrants] for pod in round.pods],
            byes=[field[entrant] for entrant in round.byes],
            matches=len(round.block_numbers) * schedule.block_size,
        )
        for round in drawn
    ]
    rounds = Rounds(total=schedule.total_rounds)
    if schedule.needs_results and (now := len(history)) < len(drawn):
        so_far = round_scores(database, tournament.id, drawn[now])
        tables = [[_so_far(each, so_far) for each in table] for table in stages[now].tables]
        stages[now], rounds = replace(stages[now], tables=tables), replace(rounds, current=now + 1)
    if (bracket := schedule.bracket(history)) is not None:
        stages = _bracket(schedule, bracket, stages, field)
        large = [stage for stage in stages if sum(map(len, stage.tables)) > _BRACKET_ENTRANTS]
        return replace(rounds, stages=large, bracket=stages[len(large) :])
    if not (history and (standings := schedule.standings(history))):
        return replace(rounds, stages=stages)
    for number, (_, scores) in enumerate(history):
        tables = [_scored(table, scores) for table in stages[number].tables]
        stages[number] = replace(stages[number], tables=tables)
    swiss = [
        SwissRow(field[entrant].version, float(points), float(opposition))
        for entrant, points, opposition in standings
    ]
    return replace(rounds, stages=stages, swiss=swiss)


def _so_far(placing: Placing, scores: Scores) -> Placing:
    entrant = placing.version.id
    return placing._replace(
        share=float(scores.share(entrant)) if scores.has_played(entrant) else None
    )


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
    stages = [
        replace(each, tables=[*([bye] for bye in each.byes), *each.tables], byes=())
        for each in stages
    ]
    return _joined(stages) if schedule.players == 2 else stages


def _finished(played: BracketRound, field: Mapping[int, Placing]) -> list[list[Placing]]:
    return [
        [
            Placing(field[row.entrant].version, row.seed, row.share, row.advances, row.by_tie_break)
            for row in table
        ]
        for table in played.tables
    ]


def _joined(stages: list[Stage]) -> list[Stage]:
    """At two seats a winner inherits its table's seeding, so its place is known from the start."""
    order, placed = [0], []
    for stage in reversed(stages):
        tables = [stage.tables[index] for index in order] if stage.tables else []
        placed.append(replace(stage, tables=tables, pairs_off=True, undrawn=len(order)))
        feeders = snake(range(2 * len(order)), len(order))
        order = [feeder for index in order for feeder in feeders[index]]
    return placed[::-1]
