"""Checking a request in full, and only then storing it as a tournament."""

import math
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arena.bots.inspection import inspect_bots
from arena.bots.sandbox.limits import Limits
from arena.bots.sandbox.mode import SandboxMode, choose_sandbox
from arena.games.chance import SEED_BYTES, derive
from arena.games.contract import AnyGame
from arena.referee.job import Setup
from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.ladders import find_ladder
from arena.store.standings.leaderboard import ladder_standings
from arena.store.tournaments import Tournament, create_tournament
from arena.tournament.field import Entry, enter, fill_field, resolve_bot
from arena.tournament.length import default_matches
from arena.tournament.request import Request
from arena.tournament.schedules import Knockout, make_schedule
from arena.workers.cluster.client import require_dask


@dataclass(frozen=True)
class Conditions:
    """How matches are to be played on this machine."""

    setup: Setup
    sandbox: SandboxMode
    notice: str | None
    """Says that bots are trusted, when the user has not asked for that."""
    may_run_here: bool = True
    """False if the bots are bound for a cluster's sandboxes, and this machine has none."""

    @property
    def settings(self) -> dict[str, object]:
        """What a tournament must store of them, beyond its ladder."""
        return {
            "start_time_s": self.setup.clock.start_time_s,
            "memory_bytes": self.setup.limits.memory_bytes,
            "sandbox": self.sandbox,
        }

    def inspect(self, entries: Iterable[Entry]) -> list[str]:
        """Refuse any bot that is bad input, and return a notice for each that fails on import."""
        setup, programs = self.setup, [entry.program for entry in entries]
        limits = setup.limits if self.may_run_here else None
        return inspect_bots(programs, setup.game.name, limits, setup.clock.start_time_s)


@dataclass(frozen=True)
class Plan:
    conditions: Conditions
    field: Sequence[Entry]
    schedule: str
    matches: int
    seed: bytes
    rated: bool = True
    notes: Sequence[str] = ()
    """What to tell the user about the bots before the matches start."""


def conditions_for(game: AnyGame, request: Request) -> Conditions:
    mode = request.sandbox or "auto"
    # On a cluster the mode is for each worker to meet, and bots are only inspected here.
    sandboxed, notice = choose_sandbox("auto" if request.cluster and mode == "on" else mode)
    limits = Limits(sandboxed, request.memory_bytes or Limits.memory_bytes)
    setup = Setup(game, request.clock, limits)
    if request.cluster:
        require_dask()
        return Conditions(setup, mode, None, may_run_here=sandboxed or mode == "off")
    return Conditions(setup, mode, notice)


def make_seed(text: str | None) -> bytes:
    if text is None:
        return secrets.token_bytes(SEED_BYTES)
    return derive(text.encode(errors="surrogatepass"), "seed")


def plan_tournament(request: Request, db: str | None = None) -> Plan:
    """Raise InputError for all that is wrong with a request. `db` is only read, if at all."""
    game = request.rules()
    conditions = conditions_for(game, request)
    named = [resolve_bot(typed, game.name, db, request.folder) for typed in request.bots]
    field = fill_field(named, game, samples=not request.no_samples)
    matches = request.matches or default_matches(game, len(field))
    seed = make_seed(request.seed)
    make_schedule(request.schedule, range(len(field)), game.players, matches, seed)
    notes = [*dict.fromkeys(note for entry in field for note in entry.notes)]
    notes += conditions.inspect(field)
    return Plan(conditions, field, request.schedule, matches, seed, not request.unrated, notes)


def store_plan(database: Database, plan: Plan) -> Tournament:
    """Store all that it takes to play the tournament, now or after an interruption."""
    setup = plan.conditions.setup
    versions = enter(database, plan.field, as_latest=True)
    if plan.schedule == Knockout.name:
        versions = seeded_by_ladder(database, setup, versions)
    ids = [version.id for version in versions]
    schedule = make_schedule(plan.schedule, ids, setup.game.players, plan.matches, plan.seed)
    return create_tournament(
        database,
        game=setup.game,
        clock=setup.clock,
        seed=plan.seed,
        schedule=plan.schedule,
        settings=plan.conditions.settings,
        entrant_ids=ids,
        planned=schedule.total_matches,
        rated=plan.rated,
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
