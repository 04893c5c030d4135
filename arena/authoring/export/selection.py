"""Choosing the matches of an export, and reading them."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

from arena.authoring.export.decisions import Source, reading
from arena.errors import InputError
from arena.store import matches as stored
from arena.store.engine.database import Database
from arena.store.ladders import Ladder, select_ladders
from arena.store.matches import MATCHES_A_QUERY, MatchFilter, WholeMatch


class Selection:
    """The matches that fit a filter, oldest first."""

    def __init__(self, database: Database, wanted: MatchFilter, limit: int | None) -> None:
        self._database = database
        self._wanted, self._sought = wanted, stored.sought_ids(database, wanted)
        # Fixed now, so that matches which are recorded meanwhile stay out. An id costs 8 bytes.
        self.ids = array("q", stored.stream_match_ids(database, wanted))
        if not self.ids:
            raise InputError("No recorded match fits. To see what there is: arena matches")
        if limit:
            del self.ids[:-limit]

    def ladders(self) -> Iterator[Ladder]:
        """The ladders that these matches were played on."""
        with self._database.read() as connection:
            ladders = select_ladders(connection)
        for ladder in ladders:
            if self._wanted.ladder_id in (None, ladder.id):
                on_it = replace(self._wanted, ladder_id=ladder.id)
                page = stored.page_of_matches(
                    self._database, on_it, before=self.ids[-1] + 1, size=1
                )
                if page.matches and page.matches[0].id >= self.ids[0]:
                    yield ladder

    def __iter__(self) -> Iterator[Source]:
        for start in range(0, len(self.ids), MATCHES_A_QUERY):
            yield from map(self._source, self._read(self.ids[start : start + MATCHES_A_QUERY]))

    def _read(self, ids: Sequence[int]) -> Iterator[WholeMatch]:
        try:
            yield from stored.get_matches(self._database, ids)
        except Exception:  # One at a time, to name the one that is damaged.
            for match_id in ids:
                with reading(match_id):
                    yield stored.get_match(self._database, match_id)

    def _source(self, match: WholeMatch) -> Source:
        bots = {
            seat: (version.name, version.number)
            for seat, version in enumerate(match.summary.versions)
            if self._wanted.bot is None or version.id in self._sought
        }
        return Source(match.summary.id, match.game, match.record, bots, match.summary.seats_json())
