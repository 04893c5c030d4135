"""Picking a stored tournament up again: its conditions, its schedule and its rounds so far."""

import itertools
from collections.abc import Iterator

from arena.bots.sandbox.mode import SandboxMode
from arena.errors import InputError
from arena.store.engine.database import Database
from arena.store.recording import recorded_results
from arena.store.tournaments import (
    Kind,
    Tournament,
    get_tournament,
    latest_unfinished,
    list_entrants,
    load_rounds,
)
from arena.tournament.plan import Conditions, conditions_for
from arena.tournament.request import Request
from arena.tournament.schedules import History, Round, Schedule, Scores, make_schedule

BLOCKS_A_QUERY = 500


def find_resumable(database: Database, tournament_id: int | None = None) -> Tournament:
    """Return the tournament with this id, or else the latest that is unfinished."""
    if tournament_id is None:
        if latest := latest_unfinished(database):
            return latest
        raise InputError(f"No tournament in {database.location} is unfinished.")
    tournament = get_tournament(database, tournament_id)
    if tournament.kind is not Kind.ORDINARY:
        raise InputError(
            f"Tournament {tournament_id} is a {tournament.kind} run, which cannot be resumed."
        )
    return tournament


def stored_conditions(
    tournament: Tournament, sandbox: SandboxMode | None = None, cluster: str | None = None
) -> Conditions:
    """The conditions that the tournament began with, in the rules version that it began with."""
    ladder, settings = tournament.ladder, tournament.settings
    request = Request(
        move_time_s=ladder.move_time_s,
        bank_s=ladder.bank_s,
        start_time_s=settings["start_time_s"],
        memory_bytes=settings["memory_bytes"],
        sandbox=sandbox or settings["sandbox"],
        cluster=cluster,
    )
    return conditions_for(ladder.rules(), request)


def stored_schedule(database: Database, tournament: Tournament) -> Schedule:
    """The schedule, whose entrants are the ids of versions."""
    assert tournament.planned is not None
    fillers = tuple(tournament.settings.get("fillers", ()))
    ids = [each.id for each in list_entrants(database, tournament.id) if each.id not in fillers]
    players = tournament.ladder.players
    schedule = make_schedule(tournament.schedule, ids, players, tournament.planned, tournament.seed)
    schedule.fillers = fillers
    return schedule


def finished_rounds(database: Database, tournament: Tournament, schedule: Schedule) -> History:
    """The rounds whose matches are all recorded, for a bracket or a Swiss table."""
    rounds = map(Round.from_json, load_rounds(database, tournament.id))
    whole = itertools.takewhile(
        lambda round: round.block_numbers.stop * schedule.block_size <= tournament.matches, rounds
    )
    return [(round, round_scores(database, tournament.id, round)) for round in whole]


def round_scores(database: Database, tournament_id: int, round: Round) -> Scores:
    scores = Scores()
    for numbers in _in_pieces(round.block_numbers):
        for result in recorded_results(database, tournament_id, numbers):
            scores.add(result.seating, result.places)
    return scores


def _in_pieces(numbers: range) -> Iterator[range]:
    return (numbers[at : at + BLOCKS_A_QUERY] for at in range(0, len(numbers), BLOCKS_A_QUERY))
