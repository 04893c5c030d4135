"""What only a replay tells: the length of a match, and the game's own measures.

Both come from the events that every seat was told, so they give away nobody's secrets.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from arena.errors import ArenaError
from arena.games.match import public_events
from arena.games.measures import measure
from arena.reports.sittings import Sitting
from arena.reports.tally import Tally
from arena.store.engine.database import Database
from arena.store.matches import WholeMatch, get_matches


class Replays:
    """Replays the latest matches, until they come to `most_moves`."""

    def __init__(self, database: Database, sittings: Sequence[Sitting], most_moves: float) -> None:
        self.wins_by_rounds: defaultdict[int, Tally] = defaultdict(Tally)
        self.measures: defaultdict[str, Tally] = defaultdict(Tally)
        self.rounds: dict[int, int] = {}
        """By the match's id."""
        own_seats = dict(_within(sittings, most_moves))
        for whole in get_matches(database, list(own_seats)):
            try:
                events = public_events(whole.ending().state)
            except ArenaError:  # A damaged one is for `arena verify` to tell of.
                continue
            self._count(whole, events, own_seats[whole.summary.id])

    @property
    def matches(self) -> int:
        return len(self.rounds)

    def _count(self, whole: WholeMatch, events: Sequence[Any], seats: Sequence[Sitting]) -> None:
        rounds = self.rounds[whole.summary.id] = whole.game.count_rounds(events)
        if not any(each.fault for each in whole.record.seats):  # A forfeit cuts a match short.
            for each in seats:
                self.wins_by_rounds[rounds].add(each.deal, each.won)
        # After a fault the referee moves for the seat.
        own = {each.seat for each in seats if not each.record.fault}
        for name, seat, happened in measure(whole.game, events):
            if seat in own:
                self.measures[name].add(seats[0].deal, happened)


def _within(sittings: Sequence[Sitting], moves: float) -> Iterator[tuple[int, list[Sitting]]]:
    for match_id, group in groupby(sittings, lambda each: each.match.id):
        seats = list(group)
        yield match_id, seats
        if (moves := moves - seats[0].match.moves) <= 0:
            return
