"""Replaying the chosen matches to find what each bot saw and did."""

from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from arena.errors import ArenaError, InputError
from arena.store import matches as stored
from arena.store.engine.database import Database
from arena.store.ladders import Ladder, select_ladders
from arena.store.matches import MatchFilter, WholeMatch


class Decision(NamedTuple):
    move: int
    seat: int
    view: Any
    new_events: list[Any]
    """What the seat has seen since its last decision."""
    legal_actions: Sequence[Any]
    action: Any


class Selection:
    """The matches that fit a filter, oldest first, each with the decisions that are wanted."""

    def __init__(self, database: Database, wanted: MatchFilter, limit: int | None) -> None:
        self._database = database
        self._wanted = wanted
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

    def __iter__(self) -> Iterator[tuple[WholeMatch, Iterator[Decision]]]:
        for match_id in self.ids:
            with _reading(match_id):
                match = stored.get_match(self._database, match_id)
            yield match, _decisions(match, self._seats(match))

    def _seats(self, match: WholeMatch) -> set[int]:
        name, number = self._wanted.bot, self._wanted.version
        return {
            seat
            for seat, version in enumerate(match.summary.versions)
            if name in (None, version.name) and number in (None, version.number)
        }


def _decisions(match: WholeMatch, seats: set[int]) -> Iterator[Decision]:
    """Leave out what the referee played: forced moves, and all of a seat's from its fault on."""
    log_read = [0] * match.game.players
    with _reading(match.summary.id):
        for move, seat, state, legal, action in match.record.questions(match.game, seats):
            fault = match.record.seats[seat].fault
            if not fault or move < fault.move:
                events = state.events(seat, log_read[seat])
                log_read[seat] = len(state.log)
                yield Decision(move, seat, state.view(seat), events, legal, action)


@contextmanager
def _reading(match_id: int) -> Iterator[None]:
    try:
        yield
    except ArenaError:
        raise
    except Exception as error:  # Damaged bytes and changed rules fail in every way there is.
        raise ArenaError(
            f"Match {match_id} cannot be replayed, so nothing was written. "
            "To check the database: arena verify"
        ) from error
