"""The final: an ordinary tournament among the frozen entries, which never sit beside themselves."""

import secrets
from collections.abc import Sequence

from arena.errors import InputError
from arena.games.chance import SEED_BYTES
from arena.hosting.closing.deadlines import settled_entries
from arena.hosting.config import Competition, GameConfig
from arena.store.bots import Version, register_competent_samples
from arena.store.engine.database import Database
from arena.store.ladders import find_ladder
from arena.store.tournaments import Tournament, create_tournament, list_tournaments
from arena.tournament.plan import seeded_by_ladder
from arena.tournament.scheduled import stored_schedule
from arena.tournament.schedules import make_schedule
from arena.tournament.schedules.round_robin import RoundRobin

MATCHES_FOR_EACH_TEAM = 1000


def finalists(database: Database, competition: Competition, game: str) -> list[Version]:
    entries = settled_entries(database, competition, game)
    return [entry.version for entry in entries if entry.version]


def find_final(
    database: Database,
    game_config: GameConfig,
    versions: Sequence[Version],
    schedule: str | None = None,
    matches: int | None = None,
) -> Tournament | None:
    """Return the latest with these entries and settings."""
    ladder = find_ladder(database, game_config.setup.game, game_config.setup.clock)
    for old in list_tournaments(database):
        if "final" in old.settings and ladder and old.ladder.id == ladder.id:
            same_field = set(stored_schedule(database, old).entrants) == {v.id for v in versions}
            same_length = matches in (None, old.settings["final"]["matches"])
            if same_field and same_length and schedule in (None, old.schedule):
                return old
    return None


def too_few(game: str, versions: Sequence[Version]) -> str | None:
    count = len(versions)
    return f"A final needs two entries, and {game} has {count}." if count < 2 else None


def find_or_store_final(
    database: Database,
    competition: Competition,
    game_config: GameConfig,
    schedule: str | None,
    matches: int | None,
) -> Tournament:
    versions = finalists(database, competition, game_config.name)
    if obstacle := too_few(game_config.name, versions):
        raise InputError(obstacle)
    if old := find_final(database, game_config, versions, schedule, matches):
        return old
    setup, seed = game_config.setup, secrets.token_bytes(SEED_BYTES)
    schedule = schedule or RoundRobin.name
    matches = matches or MATCHES_FOR_EACH_TEAM * len(versions) // setup.game.players
    ids = [version.id for version in seeded_by_ladder(database, setup, versions)]
    planned = make_schedule(schedule, ids, setup.game.players, matches, seed)
    # Swiss and knockout tables can be short even when the field is not.
    can_be_short = setup.game.players > 2 and (planned.needs_results or len(ids) < planned.players)
    fillers = register_competent_samples(database, game_config.name) if can_be_short else []
    return create_tournament(
        database,
        game=setup.game,
        clock=setup.clock,
        seed=seed,
        schedule=schedule,
        settings=game_config.conditions.settings
        | {"final": {"matches": matches}, "fillers": fillers},
        entrant_ids=[*ids, *fillers],
        planned=planned.total_matches,
        rated=False,
    )
