"""Grades: every entry against the same baselines, in the same seats, on the same deals.

A stored block is one deal, with the rotations of every entry one after another. So a deal stays
sealed until the last entry has played it.
"""

import secrets
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.bots.source.samples import competent_samples
from arena.errors import InputError
from arena.games.chance import SEED_BYTES, derive
from arena.games.rng import StableRandom
from arena.hosting.closing.deadlines import settled_entries
from arena.hosting.config import Competition, GameConfig
from arena.ratings.payoff import MeanPayoff, mean_payoff, payoff
from arena.referee.job import Block, Played, Setup
from arena.store.competition.accounts import members_by_team
from arena.store.competition.teams import list_teams
from arena.store.engine.database import Database
from arena.store.ladders import find_ladder
from arena.store.recording import recorded_results, recorded_rotations
from arena.store.tournaments import (
    Kind,
    Tournament,
    create_tournament,
    finish_tournament,
    list_tournaments,
)
from arena.tournament.dispatch import deal_seed
from arena.tournament.field import distinct, enter, resolve_bot, sample_entries
from arena.tournament.rivals import draw_opponents
from arena.tournament.run import OnProgress, Run, Stage
from arena.tournament.schedules.lineups import rotations
from arena.tournament.token_budget import TokenBudget
from arena.workers.contract import Workers

DEFAULT_MATCHES = 400
"""For each entry."""

COLUMNS = (
    *("game", "team", "members", "version", "submitted"),
    *("score", "low", "high", "matches", "faults"),
)


class Grade(NamedTuple):
    score: MeanPayoff
    matches: int
    faults: int


def grade_sheet(
    database: Database,
    competition: Competition,
    game_config: GameConfig,
    workers: Workers,
    matches: int | None,
    on_progress: OnProgress,
    token_budget: int | None = None,
) -> list[list[object]]:
    """Play whatever is missing. A team without an entry keeps its row, so none is overlooked."""
    entries = settled_entries(database, competition, game_config.name)
    ids = [entry.version.id for entry in entries if entry.version]
    grades: dict[int, Grade] = {}
    if ids:
        baselines = store_baselines(database, competition, game_config)
        stored = find_or_store_grading(database, game_config, ids, baselines, matches)
        grading = GradingRun(database, stored, game_config.setup)
        grading.token_budget = TokenBudget(token_budget)
        grading.play(workers, on_progress)
        grades = grading.grades()
    members, entry_of = members_by_team(database), {entry.team.id: entry for entry in entries}
    rows = []
    for team in list_teams(database):
        row: list[object] = [game_config.name, team.name, "; ".join(members.get(team.id, []))]
        if (entry := entry_of.get(team.id)) and entry.version:
            score, played, faults = grades[entry.version.id]
            at = entry.submitted_at.astimezone(competition.zone).isoformat(" ", "seconds")
            row += [entry.version.number, at, *(round(each, 4) for each in score), played, faults]
        rows.append(row + [None] * (len(COLUMNS) - len(row)))
    return rows


def store_baselines(
    database: Database, competition: Competition, game_config: GameConfig
) -> list[int]:
    """Find, check and store a game's baselines. Return the ids of their versions."""
    db = database.location.given
    named = [
        resolve_bot(bot, game_config.name, db, competition.folder) for bot in game_config.baselines
    ]
    baselines = distinct(named) or sample_entries(competent_samples(game_config.name))
    teams = {team.name for team in list_teams(database)}
    for name in teams & {each.program.name for each in baselines}:
        raise InputError(f"{name} is a team, so it cannot be a baseline. Rename it with NAME=PATH.")
    game_config.conditions.inspect(baselines)
    return [version.id for version in enter(database, baselines, as_latest=True)]


def find_or_store_grading(
    database: Database,
    game_config: GameConfig,
    entries: Sequence[int],
    baselines: Sequence[int],
    matches: int | None,
) -> Tournament:
    """Go on with the same grading. Any change means new deals for all: the old ones are public."""
    setup, seats = game_config.setup, game_config.setup.game.players
    deals = -(-(matches or DEFAULT_MATCHES) // seats)
    settings = game_config.conditions.settings
    settings |= {"entries": sorted(entries), "baselines": list(baselines)}
    ladder = find_ladder(database, setup.game, setup.clock)
    for old in list_tournaments(database):
        if old.kind is Kind.GRADING and ladder and old.ladder.id == ladder.id:
            wanted = settings | {"deals": deals if matches else old.settings["deals"]}
            if old.settings == wanted and not old.conclusion.get("abandoned"):
                return old
            finish_tournament(database, old.id, {"abandoned": True})
    return create_tournament(
        database,
        game=setup.game,
        clock=setup.clock,
        seed=secrets.token_bytes(SEED_BYTES),
        schedule="grading",
        settings=settings | {"deals": deals},
        entrant_ids=[*sorted(entries), *baselines],
        planned=len(entries) * deals * seats,
        rated=False,
        kind=Kind.GRADING,
    )


class GradingRun(Run):
    """A stored grading, to be played out and then read."""

    def __init__(self, database: Database, tournament: Tournament, setup: Setup) -> None:
        self._seats = tournament.ladder.players
        self._entries: list[int] = tournament.settings["entries"]
        self._baselines: list[int] = tournament.settings["baselines"]
        self._deals: int = tournament.settings["deals"]
        size = len(self._entries) * self._seats
        super().__init__(database, tournament, setup, size, size * self._deals)

    def stages(self) -> Iterator[Stage]:
        recorded = recorded_rotations(self.database, self.tournament.id)
        yield Stage((self._unplayed(at, recorded) for at in range(len(self._entries))), self.total)

    def take(self, played: list[Played]) -> list[Played]:
        """Each entry plays a deal as a block of its own, and they are stored as one."""
        stored = []
        for each in played:
            index, deal = divmod(each.block, self._deals)
            stored.append(each._replace(block=deal, rotation=index * self._seats + each.rotation))
        return stored

    def grades(self) -> dict[int, Grade]:
        """Return each entry's, by the id of its version."""
        earned: list[list[list[float]]] = [[[] for _ in range(self._deals)] for _ in self._entries]
        faults = [0] * len(self._entries)
        winner_only = self.tournament.ladder.winner_only
        for deal in range(self._deals):
            for result in recorded_results(self.database, self.tournament.id, [deal]):
                index = result.rotation // self._seats
                seat = result.seating.index(self._entries[index])
                faulted = result.faulted[seat]
                faults[index] += faulted
                worth = payoff(result.places, seat, winner_only=winner_only, faulted=faulted)
                earned[index][deal].append(worth)
        return {
            version: Grade(mean_payoff(blocks), sum(map(len, blocks)), faulted_in)
            for version, blocks, faulted_in in zip(self._entries, earned, faults, strict=True)
        }

    def _unplayed(self, index: int, recorded: dict[int, frozenset[int]]) -> Iterator[Block]:
        seed, first = self.tournament.seed, index * self._seats
        for deal in range(self._deals):
            stored = recorded.get(deal, frozenset())
            done = frozenset(turn for turn in range(self._seats) if first + turn in stored)
            if len(done) < self._seats:
                rng = StableRandom(derive(seed, "opponents", deal))
                others = draw_opponents(self._baselines, self._seats - 1, rng)
                seatings = rotations((self._entries[index], *others))
                yield Block(index * self._deals + deal, deal_seed(seed, deal), seatings, done)
