"""Which entries are graded, and when. A grade stands until the organiser asks for new ones.

A first grading takes every entry. One that comes later is graded by itself under the same
conditions, on new deals, since the others can replay theirs.
"""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from arena.bots.source.samples import competent_samples
from arena.bots.source.spec import parse_spec
from arena.errors import InputError
from arena.games.chance import SEED_BYTES
from arena.hosting.closing.deadlines import settled_entries
from arena.hosting.closing.grading import Grade, GradingRun
from arena.hosting.config import Competition, GameConfig
from arena.referee.job import Setup
from arena.store.bots import Version
from arena.store.competition.teams import list_teams
from arena.store.engine.database import Database
from arena.store.ladders import find_ladder
from arena.store.tournaments import (
    Kind,
    Tournament,
    create_tournament,
    finish_tournament,
    list_entrants,
    list_tournaments,
)
from arena.text import counted, some
from arena.tournament.field import Entry, distinct, enter, resolve_bot, sample_entries
from arena.tournament.request import Request
from arena.tournament.resolve import stored_conditions
from arena.tournament.run import OnProgress
from arena.tournament.token_budget import TokenBudget
from arena.workers.contract import Workers

DEFAULT_MATCHES = 400
"""For each entry."""


class Grader:
    """The grades of one game. Nothing is stored or played before `grades` is called."""

    def __init__(
        self,
        database: Database,
        competition: Competition,
        game_config: GameConfig,
        matches: int | None = None,
        *,
        regrade: bool = False,
    ) -> None:
        self._database, self._competition, self._config = database, competition, game_config
        self.entries = settled_entries(database, competition, game_config.name)
        gradings = _gradings(database, game_config.name)
        self._unfinished = [each for each in gradings if not each.finished_at]
        finished = _latest_series([each for each in gradings if each.finished_at])
        series = gradings if regrade else finished or gradings
        seats = game_config.setup.game.players
        if finished and not regrade:
            seats = finished[0].ladder.players
        usual: int = series[0].settings["deals"] if series else -(-DEFAULT_MATCHES // seats)
        self._deals = -(-matches // seats) if matches else usual
        self._replaces = bool(finished) and (regrade or self._deals != usual)
        self._standing = [] if self._replaces else finished
        graded = {version for each in self._standing for version in each.settings["entries"]}
        versions = [entry.version for entry in self.entries if entry.version]
        self._missing: list[Version] = [each for each in versions if each.id not in graded]

    def effects(self) -> list[str]:
        game, missing = self._config.name, self._missing
        if self._standing:
            kept = counted(len(self.entries) - len(missing), "grade")
            length = counted(self._deals * self._standing[0].ladder.players, "match", "matches")
            late = f" Graded apart, on new deals: {some(missing)}." * bool(missing)
            return [f"In {game}, {kept} will stay the same, from {length} each.{late}"]
        matches = self._deals * self._config.setup.game.players
        return [
            f"In {game}, {counted(len(missing), 'entry', 'entries')} will play "
            f"{counted(matches, 'match', 'matches')} each."
            + " The deals are new, so every grade can change."
            * self._replaces
        ]

    def grades(
        self,
        workers: Workers,
        on_progress: OnProgress,
        notify: Callable[[str], None],
        token_budget: int | None = None,
    ) -> dict[int, Grade]:
        """Play whatever is missing. Return each entry's grade, by the id of its version."""
        if self._standing and not self._config_agrees():
            notify(
                f"The table, limits or baselines of {self._config.name} have changed since it was "
                "graded. Its grades keep to the earlier ones, unless you give --regrade."
            )
        runs = [GradingRun(self._database, each, self._config.setup) for each in self._standing]
        stored = self._find_or_store() if self._missing else None
        for each in self._unfinished:
            if stored is None or each.id != stored.id:
                finish_tournament(self._database, each.id, {"abandoned": True})
        if stored:
            runs.append(run := GradingRun(self._database, stored, self._setup()))
            run.token_budget, run.notify = TokenBudget(token_budget), notify
            run.play(workers, on_progress)
        return {version: grade for run in runs for version, grade in run.grades().items()}

    def _setup(self) -> Setup:
        if not self._standing:
            return self._config.setup
        machine = Request().model_copy(update={"models": self._config.models})
        return stored_conditions(self._standing[-1], machine).setup

    def _config_agrees(self) -> bool:
        first, setup = self._standing[-1], self._config.setup
        ladder = find_ladder(self._database, setup.game, setup.clock)
        if ladder is None or ladder.id != first.ladder.id:
            return False
        entrants = list_entrants(self._database, first.id)
        used = [(v.digest, v.params) for v in entrants if v.id in first.settings["baselines"]]
        named = find_baselines(self._database, self._competition, self._config)
        return self._config.conditions.settings.items() <= first.settings.items() and used == [
            (each.program.snapshot.digest, each.program.params) for each in named
        ]

    def _find_or_store(self) -> Tournament:
        database, setup = self._database, self._setup()
        entries = sorted(each.id for each in self._missing)
        settings: dict[str, Any]
        if self._standing:
            settings = {**self._standing[-1].settings, "follows": self._standing[-1].id}
            ids: list[int] = self._standing[-1].settings["baselines"]
        else:
            baselines = find_baselines(database, self._competition, self._config)
            self._config.conditions.inspect(baselines)
            ids = [version.id for version in enter(database, baselines, as_latest=True)]
            settings = self._config.conditions.settings | {"baselines": ids, "deals": self._deals}
        settings["entries"] = entries
        ladder = find_ladder(database, setup.game, setup.clock)
        for old in self._unfinished:
            if ladder and old.ladder.id == ladder.id and old.settings == settings:
                return old
        return create_tournament(
            database,
            game=setup.game,
            clock=setup.clock,
            seed=secrets.token_bytes(SEED_BYTES),
            schedule="grading",
            settings=settings,
            entrant_ids=[*entries, *ids],
            planned=len(entries) * self._deals * setup.game.players,
            rated=False,
            kind=Kind.GRADING,
        )


def find_baselines(
    database: Database, competition: Competition, game_config: GameConfig
) -> list[Entry]:
    db, game = database.location.given, game_config.name
    try:
        named = [resolve_bot(bot, game, db, competition.folder) for bot in game_config.baselines]
    except InputError as error:
        raise InputError(f"In {competition.path.name}, a baseline of {game}: {error}") from None
    baselines = distinct(named) or sample_entries(competent_samples(game))
    teams = {team.name for team in list_teams(database)}
    for name in teams & {each.program.name for each in baselines}:
        raise InputError(f"{name} is a team, so it cannot be a baseline. Rename it with NAME=PATH.")
    return baselines


def check_baselines(
    database: Database, competition: Competition, warn: Callable[[str], None]
) -> None:
    """Refuse a wrong name at the start. A file may be kept secret until the grading."""
    for game_config in competition.game_configs.values():
        try:
            find_baselines(database, competition, game_config)
        except InputError as error:
            targets = [parse_spec(bot).target for bot in game_config.baselines]
            if not any(Path(each).stem != each for each in targets):
                raise
            warn(f"{error} The grading will fail unless that is mended.")


def _gradings(database: Database, game: str) -> list[Tournament]:
    """The newest first."""
    return [
        each
        for each in list_tournaments(database)
        if each.kind is Kind.GRADING and each.ladder.game == game
        if not each.conclusion.get("abandoned")
    ]


def _latest_series(gradings: list[Tournament]) -> list[Tournament]:
    """Keep the last grading of everyone, and those that follow it."""
    firsts = [each.settings.get("follows", each.id) for each in gradings]
    return [each for each, first in zip(gradings, firsts, strict=True) if first == firsts[0]]
