"""The statistics that are slow to compute. For many matches, a page takes the last ones at hand."""

import math
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, cast

from arena.errors import ArenaError
from arena.reports.building import build_report
from arena.reports.model import Report
from arena.reports.sittings import matches_of
from arena.store.bots import Version
from arena.store.engine.database import Database
from arena.store.ladders import Ladder, list_ladders
from arena.store.matches import count_matches
from arena.store.standings.analysis import Analysis, analyse
from arena.store.standings.history import History, rating_history
from arena.store.standings.leaderboard import Standings, ladder_standings, tournament_standings
from arena.store.standings.scope import Scope
from arena.store.tournaments import Status, Tournament, list_tournaments, load_round
from arena.web.data.refresher import Refresher
from arena.web.rounds import Rounds, lay_out_rounds

T = TypeVar("T")

EXACT_UP_TO = 2000
"""With no more matches than this, statistics are computed while the reader waits."""

_EXACT_REPORT = 100
_ONE_REPORT_AT_A_TIME = threading.Lock()
_WARMED = 3


@dataclass
class CachedStats:
    """Serves one request. A statistic is None while it is being computed for the first time."""

    database: Database
    refresher: Refresher
    frozen: bool = False
    """For a static copy: wait for each statistic once, and keep to it though matches are added."""
    behind: bool = False
    """Whether anything handed out so far lacks the newest matches."""

    def standings(self, of: Ladder | Tournament, *, all_versions: bool = False) -> Standings:
        def read(database: Database, allow_lag: bool = False) -> Standings:
            if isinstance(of, Tournament):
                return tournament_standings(database, of.id, allow_lag=allow_lag)
            return ladder_standings(database, of.id, all_versions=all_versions, allow_lag=allow_lag)

        key = ("standings", type(of).__name__, of.id, all_versions)
        if self.frozen:
            return self.refresher.now(key, None, lambda: read(self.database))
        found = read(self.database, allow_lag=of.matches > EXACT_UP_TO)
        if not found.behind:
            return found
        # Only a database that cannot be written to leaves its cache behind what is kept here.
        if (kept := self.refresher.kept(key)) and kept.stamp == of:
            return cast(Standings, kept.value)
        self.behind = True
        self.refresher.later(key, of, read)
        return found

    def analysis(self, of: Ladder | Tournament) -> Analysis | None:
        with self.database.read() as connection:
            scope_of = Scope.of_ladder if isinstance(of, Ladder) else Scope.of_tournament
            scope = scope_of(connection, of.id)
        return self._latest("analysis", of, scope, lambda database: analyse(database, scope))

    def history(self, ladder: Ladder) -> History | None:
        return self._latest("history", ladder, ladder, lambda db: rating_history(db, ladder.id))

    def rounds(self, of: Tournament) -> Rounds | None:
        if load_round(self.database, of.id, 0) is None:
            return Rounds()
        return self._latest("rounds", of, of, lambda database: lay_out_rounds(database, of))

    def report(self, version: Version, ladder: Ladder) -> Report | None:
        """None if there can be none. Only while matches are being added may it lag."""

        def build(database: Database) -> Report | None:
            try:
                return build_report(database, version, ladder, sealing=True)
            except ArenaError:  # Its matches do not replay here, and the page can do without.
                return None

        key, refresher = ("report", version.id, ladder.id), self.refresher.for_small_values
        played = count_matches(self.database, matches_of(version, ladder.id, None))
        statuses = [each.status for each in list_tournaments(self.database)]
        is_growing = Status.RUNNING in statuses and played > _EXACT_REPORT
        # A report takes seconds, so one that is growing waits for a tenth more matches.
        stamp = int(math.log(played, 1.1)) if is_growing else (played, statuses)
        if (kept := refresher.kept(key)) and (is_growing or kept.stamp == stamp):
            if kept.stamp != stamp:
                refresher.later(key, stamp, build)
            return cast(Report | None, kept.value)
        with _ONE_REPORT_AT_A_TIME:
            return refresher.now(key, stamp, lambda: build(self.database))

    def _latest(
        self, topic: str, of: Ladder | Tournament, stamp: object, compute: Callable[[Database], T]
    ) -> T | None:
        key = (topic, type(of).__name__, of.id)
        if self.frozen or of.matches <= EXACT_UP_TO:
            stamp = None if self.frozen else stamp
            return self.refresher.now(key, stamp, lambda: compute(self.database))
        kept = self.refresher.kept(key)
        if kept is None or kept.stamp != stamp:
            self.behind = True
            self.refresher.later(key, stamp, compute, lane="details")
        return None if kept is None else cast(T, kept.value)


def warm_up(database: Database) -> None:
    """Fill the database's cache with the standings that the first pages will want."""
    for ladder in list_ladders(database)[:_WARMED]:
        for all_versions in (False, True):
            ladder_standings(database, ladder.id, all_versions=all_versions, allow_lag=True)
    for tournament in list_tournaments(database)[:_WARMED]:
        tournament_standings(database, tournament.id, allow_lag=True)
