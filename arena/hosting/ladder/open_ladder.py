"""One game's continuous ladder: its entries, its next job, and the recording of what comes back.

Only whole blocks are recorded, and every deal is drawn afresh. So a server that is killed leaves
no deal half played, and has nothing to pick up when it starts again.
"""

import logging
import random
import secrets
import threading
import time
from collections.abc import Iterable, Sequence

from arena.bots.prompts.access import Tokens
from arena.errors import InputError
from arena.games.chance import SEED_BYTES
from arena.hosting.config import Competition, GameConfig
from arena.hosting.ladder.lanes import Lane, ThinkingTimes
from arena.hosting.ladder.matchmaking import Matchmaker
from arena.hosting.prompts import stored_prompt
from arena.referee.job import Block, Job, Played
from arena.store.bots import Version, load_programs, register_competent_samples
from arena.store.competition.submissions import EntryKind, list_entries
from arena.store.engine.database import Database
from arena.store.ladders import find_ladder
from arena.store.model_usage import add_usage, usage_of_teams
from arena.store.recording import next_block, record_matches, seats_taken
from arena.store.tournaments import (
    Kind,
    Status,
    Tournament,
    add_entrants,
    create_tournament,
    finish_tournament,
    list_tournaments,
)
from arena.tournament.request import MOST_MATCHES
from arena.tournament.schedules.lineups import rotations
from arena.tournament.sizing import JobSizer

log = logging.getLogger(__name__)

_ONE_LANE_AT_A_TIME = threading.Lock()
_SUSPENDED_S = 600
_TABLE_S = 20
"""A table gets the matches that the ladder's pace allows in this time, then its bots move on."""
_JOB_S = 2.0
"""A new version waits for a worker to finish its job, so jobs are about this short."""
_FIRST_TABLES = 4
"""A new version's first matches are spread over at least this many tables."""


class OpenLadder:
    """For one thread. Jobs name their bots by the ids of versions."""

    def __init__(
        self,
        database: Database,
        competition: Competition,
        game_config: GameConfig,
        lane: Lane,
        times: ThinkingTimes,
    ) -> None:
        self.game_config, self._lane = game_config, lane
        with _ONE_LANE_AT_A_TIME:
            self.tournament = resume_or_create(database, game_config, "ladder")
        self._database = database
        self._competition, self._times = competition, times
        self._pace = float(game_config.matches_an_hour)
        """This lane's part of the matches of an hour."""
        self._token_budget = competition.prompts.token_budget if competition.prompts else 0
        self._affordable: dict[int, int] = {}
        """How many more matches each prompt can probably pay for."""
        self._seats = game_config.setup.game.players
        self._rng = random.Random()
        sample_ids = register_competent_samples(database, game_config.name)
        add_entrants(database, self.tournament.id, sample_ids)
        self._matchmaker = Matchmaker(self._seats, sample_ids, self._rng, times.match_s)
        self._sizer = JobSizer(1)
        self._timed = set(sample_ids)
        """The versions whose speed the sizer knows."""
        self._next_block = next_block(database, self.tournament.id)
        self._next_block += (lane - self._next_block) % len(Lane)
        self._due = time.monotonic()
        self._suspended_until: dict[int, float] = {}
        self._unrecorded: dict[int, list[Played]] = {}

    @property
    def wants_to_play(self) -> bool:
        is_due = len(self._matchmaker) > 0 and time.monotonic() >= self._due
        return is_due or self._matchmaker.has_newcomer

    def refresh(self) -> None:
        """Notice new entries, and drop those that are replaced, retired or cannot play now."""
        now = time.monotonic()
        self._suspended_until = {
            key: end for key, end in self._suspended_until.items() if end > now
        }
        lanes: dict[Lane, list[Version]] = {lane: [] for lane in Lane}
        for entry in list_entries(self._database, self.game_config.name, self._competition.closes):
            if entry.version and not entry.team.retired and entry.kind is EntryKind.FILES:
                self._times.expect(entry.version.id, entry.match_s)
                lanes[self._lane_of(entry.version)].append(entry.version)
        versions, quick = lanes[self._lane], lanes[Lane.PROGRAMS]
        programs = max(1, len(quick) + len(lanes[Lane.SLOW]))
        self._pace = self.game_config.matches_an_hour * max(1, len(versions)) / programs
        if self._lane is Lane.SLOW:
            self._matchmaker.guests = [v.id for v in quick if v.id not in self._suspended_until]
        if self._lane is Lane.PROMPTS:
            used = usage_of_teams(self._database)
            self._affordable = {
                each.id: self._matches_affordable(each, used.get(each.name, Tokens()))
                for each in versions
            }
            versions = [each for each in versions if self._affordable[each.id]]
        present = {each.id for each in versions} - self._suspended_until.keys()
        self._matchmaker.keep(present)
        if new := [version for version in present if version not in self._matchmaker]:
            add_entrants(self._database, self.tournament.id, new)
            self._matchmaker.admit({version: self._first_matches_left(version) for version in new})

    def next_job(self) -> Job:
        """Seat the next table. Call it only if `wants_to_play`."""
        is_paced = not self._matchmaker.has_newcomer
        table = self._matchmaker.table()
        if self._lane is Lane.SLOW:  # A guest may be too new for its own lane to have listed it.
            add_entrants(self._database, self.tournament.id, table)
        blocks = [self._deal(table)]
        if self._lane is Lane.PROMPTS:
            matches = min(self._affordable[each] for each in table if each in self._affordable)
            size = min(self._most_blocks(is_paced=False), matches // self._seats)
            blocks += [self._deal(table) for _ in range(size - 1)]
        elif self._timed.issuperset(table):  # One that is slower than in its trial gets one deal.
            fitting = self._sizer.blocks(blocks[0], MOST_MATCHES, time_left_s=4 * _JOB_S)
            size = min(self._most_blocks(is_paced), fitting)
            blocks += [self._deal(table) for _ in range(size - 1)]
        matches = len(blocks) * self._seats
        self._matchmaker.charge(table, matches)
        if is_paced:
            self._due = time.monotonic() + 3600 * matches / self._pace
        return Job(self.game_config.setup, load_programs(self._database, table), tuple(blocks))

    def take(self, played: list[Played], spent: Sequence[tuple[str, Tokens]] = ()) -> None:
        add_usage(self._database, self.tournament.id, spent)
        self._sizer.learn(played)
        for each in played:
            self._timed.update(each.seating)
            self._times.learn(each)
            self._unrecorded.setdefault(each.block, []).append(each)

    def record(self) -> None:
        """Write the whole blocks. If that fails, they are kept."""
        whole = {n: block for n, block in self._unrecorded.items() if len(block) == self._seats}
        played = [each for block in whole.values() for each in block]
        sizes = dict.fromkeys(whole, self._seats)
        record_matches(self._database, self.tournament.id, played, sizes)
        for number in whole:
            del self._unrecorded[number]

    def abandon(self, blocks: Iterable[Block]) -> None:
        """Give up on those of these blocks that have not come back whole."""
        for block in blocks:
            if len(self._unrecorded.get(block.number, ())) < self._seats:
                self._unrecorded.pop(block.number, None)

    def suspend(self, version: int) -> None:
        """Leave a version out for a while, because this machine cannot get it ready."""
        self._suspended_until[version] = time.monotonic() + _SUSPENDED_S

    def _lane_of(self, version: Version) -> Lane:
        if stored_prompt(self._database, version):
            return Lane.PROMPTS
        return Lane.SLOW if self._times.is_slow(version.id, self._seats) else Lane.PROGRAMS

    def _matches_affordable(self, prompt: Version, used: Tokens) -> int:
        """A prompt plays only its first matches, which leaves its team tokens for the next one."""
        owed, left = self._first_matches_left(prompt.id), self._token_budget - used.total
        if not owed or left <= 0:
            return 0
        try:
            self.game_config.models.settings_for(
                load_programs(self._database, [prompt.id])[prompt.id]
            )
        except InputError:  # The organiser has withdrawn its model.
            return 0
        played = self.game_config.first_matches - owed
        return max(1, min(owed, left * played // max(1, used.total)))

    def _most_blocks(self, is_paced: bool) -> int:
        at_pace = self.game_config.matches_an_hour * _TABLE_S // 3600
        matches = at_pace if is_paced else self.game_config.first_matches // _FIRST_TABLES
        return max(1, matches // self._seats)

    def _first_matches_left(self, version: int) -> int:
        first = self.game_config.first_matches
        return first - seats_taken(self._database, self.tournament.ladder.id, version, first)

    def _deal(self, table: list[int]) -> Block:
        number, self._next_block = self._next_block, self._next_block + len(Lane)
        seatings = rotations(tuple(self._rng.sample(table, self._seats)))
        return Block(number, secrets.token_bytes(SEED_BYTES), seatings)


def unfinished_ladders(database: Database) -> list[Tournament]:
    every = list_tournaments(database)
    return [t for t in every if t.kind is Kind.CONTINUOUS and t.status is not Status.FINISHED]


def resume_or_create(database: Database, game_config: GameConfig, schedule: str) -> Tournament:
    """Go on with the game's tournament, or begin one if there is none or its settings changed."""
    setup, settings = game_config.setup, game_config.conditions.settings
    ladder = find_ladder(database, setup.game, setup.clock)
    for tournament in (t for t in unfinished_ladders(database) if t.schedule == schedule):
        if ladder and tournament.ladder.id == ladder.id and tournament.settings == settings:
            return tournament
        if tournament.ladder.game == game_config.name:
            log.info("The settings of %s have changed, so a new ladder begins.", game_config.name)
            finish_tournament(database, tournament.id)
    return create_tournament(
        database,
        game=setup.game,
        clock=setup.clock,
        seed=secrets.token_bytes(SEED_BYTES),
        schedule=schedule,
        settings=settings,
        entrant_ids=[],
        planned=None,
        kind=Kind.CONTINUOUS,
    )
