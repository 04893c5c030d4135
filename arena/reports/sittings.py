"""The seats that a version took in its latest matches."""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple

from arena.protocol.record import SeatRecord
from arena.store.bots import Version
from arena.store.deals import deal_is_sealed
from arena.store.engine.database import Database
from arena.store.matches import MatchFilter, MatchSummary, page_of_matches
from arena.store.tournaments import list_tournaments


class Sitting(NamedTuple):
    match: MatchSummary
    seat: int
    deal: Hashable

    @property
    def record(self) -> SeatRecord:
        return self.match.seats[self.seat]

    @property
    def won(self) -> float:
        """As on a ladder, a first place that k seats share counts 1/k."""
        firsts = sum(each.place == 1 for each in self.match.seats)
        return (self.record.place == 1) / firsts


def matches_of(version: Version, ladder_id: int | None, tournament_id: int | None) -> MatchFilter:
    """Gradings are left out, since their results are marks; so is an excluded run, unless named."""
    return MatchFilter(
        tournament_id,
        ladder_id,
        version.name,
        version.number,
        graded_bot_ids=frozenset(),
        not_excluded=tournament_id is None,
    )


def read_sittings(
    database: Database, version: Version, wanted: MatchFilter, limit: int, *, sealing: bool
) -> list[Sitting]:
    """The newest first. With `sealing`, a deal that is still being played is left out."""
    tournaments = {each.id: each for each in list_tournaments(database)}
    in_use = {each.seed for each in tournaments.values() if not each.finished_at}
    first_match: dict[Hashable, int] = {}
    is_sealed = cache(lambda deal: deal_is_sealed(database, first_match[deal]))
    found = []
    for match in page_of_matches(database, wanted, size=limit).matches:
        # A tournament may have begun since the list was read.
        if (run := tournaments.get(match.tournament_id)) is None:
            continue
        first_match.setdefault(deal := (run.seed, match.block), match.id)
        if not (sealing and run.seed in in_use and is_sealed(deal)):
            seats = (seat for seat, each in enumerate(match.versions) if each.id == version.id)
            found += [Sitting(match, seat, deal) for seat in seats]
    return found
