"""A remote bot's part in the ladder: its opponents, its share of the matches, and their record."""

import random
import threading
from collections.abc import Mapping
from typing import NamedTuple

from arena.bots.source.snapshot import Program
from arena.hosting.config import Competition
from arena.hosting.ladder.open_ladder import resume_or_create
from arena.hosting.prompts import stored_prompt
from arena.hosting.remote.entries import RemoteEntry
from arena.referee.job import Played, Setup
from arena.store.bots import load_programs, register_competent_samples
from arena.store.competition.submissions import EntryKind, list_entries
from arena.store.engine.database import Database
from arena.store.recording import next_block, record_matches, seats_taken
from arena.store.tournaments import add_entrants

SCHEDULE = "remote"
"""These matches are a tournament of their own, on the same ladder as the others."""


class RemoteSeries(NamedTuple):
    """A few matches of one remote bot against the same opponents, whose processes are kept."""

    tournament_id: int
    setup: Setup
    opponents: list[int]
    """A version for each other seat."""
    programs: Mapping[int, Program]
    rest_s: float
    """How long the bot waits afterwards, for each match played."""

    def seating(self, guest: int, seat: int) -> tuple[int, ...]:
        others = random.sample(self.opponents, len(self.opponents))
        return (*others[:seat], guest, *others[seat:])


class RemoteLadder:
    """Threads may share it."""

    def __init__(self, database: Database, competition: Competition) -> None:
        self._database = database
        self._competition = competition
        self._lock = threading.Lock()

    def next_series(self, guest: RemoteEntry) -> RemoteSeries:
        database, game_config = self._database, self._competition.game_configs[guest.game]
        seats = game_config.setup.game.players
        entries = list_entries(database, guest.game, self._competition.closes)
        entries = [entry for entry in entries if not entry.team.retired]
        rivals = [
            entry.version.id
            for entry in entries
            if entry.version and entry.kind is EntryKind.FILES and entry.team.id != guest.team.id
            if not stored_prompt(database, entry.version)  # It would spend its team's tokens.
        ]
        opponents = random.sample(rivals, min(len(rivals), seats - 1))
        if empty := seats - 1 - len(opponents):
            samples = register_competent_samples(database, guest.game)
            opponents += (random.sample(samples, len(samples)) * empty)[:empty]
        with self._lock:
            tournament = resume_or_create(database, game_config, SCHEDULE)
            add_entrants(database, tournament.id, [guest.version.id, *dict.fromkeys(opponents)])
        first = game_config.first_matches
        is_new = seats_taken(database, tournament.ladder.id, guest.version.id, first) < first
        # At this pace it plays as often as an uploaded entry does.
        rest_s = (
            0.0 if is_new else 3600 / game_config.matches_an_hour * max(1, len(entries) / seats)
        )
        programs = load_programs(database, opponents)
        return RemoteSeries(tournament.id, game_config.setup, opponents, programs, rest_s)

    def record(self, series: RemoteSeries, played: Played) -> None:
        """Store a match as a whole block."""
        with self._lock:
            number = next_block(self._database, series.tournament_id)
            numbered = played._replace(block=number)
            record_matches(self._database, series.tournament_id, [numbered], {number: 1})
