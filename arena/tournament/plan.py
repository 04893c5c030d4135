"""Filling a tournament's field and checking its schedule, and only then storing it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from arena.errors import InputError
from arena.referee.job import Setup
from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.ladders import find_ladder
from arena.store.standings.leaderboard import ladder_standings
from arena.store.tournaments import Tournament, create_tournament
from arena.tournament.field import Entry, enter, fill_field
from arena.tournament.length import default_matches
from arena.tournament.resolve import Resolved
from arena.tournament.scheduled import ScheduledRun
from arena.tournament.schedules import make_schedule
from arena.tournament.schedules.knockout import Knockout


@dataclass(frozen=True)
class Plan:
    asked: Resolved
    field: Sequence[Entry]
    matches: int

    @property
    def notes(self) -> list[str]:
        return self.asked.notes(self.field)

    def store(self, database: Database) -> ScheduledRun:
        return ScheduledRun(database, store_plan(database, self), self.asked.conditions.setup)


def plan_tournament(asked: Resolved) -> Plan:
    """Raise InputError if the bots cannot make a tournament."""
    request, game = asked.request, asked.conditions.game
    if request.in_process and not request.unrated:
        raise InputError("Matches played --in-process cannot count for a ladder. Add --unrated.")
    field = fill_field(asked.bots, game, samples=not request.no_samples)
    matches = request.matches or default_matches(game, len(field))
    make_schedule(request.schedule, range(len(field)), game.players, matches, asked.seed)
    return Plan(asked, field, matches)


def store_plan(database: Database, plan: Plan) -> Tournament:
    """Store all that it takes to play the tournament, now or after an interruption."""
    asked, name, setup = plan.asked, plan.asked.request.schedule, plan.asked.conditions.setup
    versions = enter(database, plan.field, as_latest=True)
    if name == Knockout.name:
        versions = seeded_by_ladder(database, setup, versions)
    ids = [version.id for version in versions]
    schedule = make_schedule(name, ids, setup.game.players, plan.matches, asked.seed)
    return create_tournament(
        database,
        game=setup.game,
        clock=setup.clock,
        seed=asked.seed,
        schedule=name,
        settings=asked.conditions.settings,
        entrant_ids=ids,
        planned=schedule.total_matches,
        rated=not asked.request.unrated,
    )


def seeded_by_ladder(database: Database, setup: Setup, versions: list[Version]) -> list[Version]:
    """A new version stands where its bot does. Unrated bots come last, in the order named."""
    ladder = find_ladder(database, setup.game, setup.clock)
    if ladder is None or not ladder.matches:
        return versions
    every = ladder_standings(database, ladder.id, all_versions=True).rows
    of_version = {row.version_id: row.elo for row in every}
    of_bot = {(r.bot, r.sample): r.elo for r in ladder_standings(database, ladder.id).rows}

    def elo(version: Version) -> float:
        return of_version.get(version.id, of_bot.get((version.name, version.sample), -math.inf))

    return sorted(versions, key=elo, reverse=True)
