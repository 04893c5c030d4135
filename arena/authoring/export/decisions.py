"""Replaying a match to find what each bot saw and did."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from arena.errors import ArenaError
from arena.games.contract import AnyGame
from arena.protocol.record import MatchRecord


class Source(NamedTuple):
    """A match to export. It holds none of the store's types, which are slow to import."""

    id: int
    game: AnyGame
    record: MatchRecord
    bots: dict[int, tuple[str, int]]
    """The name and version in each seat whose decisions are wanted."""
    seats: list[dict[str, Any]]
    """Who sat in every seat and how they fared, as JSON."""


class Decision(NamedTuple):
    move: int
    seat: int
    view: Any
    new_events: list[Any]
    """What the seat has seen since its last decision."""
    legal_actions: Sequence[Any]
    action: Any


def decisions(match: Source) -> Iterator[Decision]:
    """Leave out what the referee played: forced moves, and all of a seat's from its fault on."""
    log_read = [0] * match.game.players
    with reading(match.id):
        for move, seat, state, legal, action in match.record.questions(match.game, match.bots):
            fault = match.record.seats[seat].fault
            if not fault or move < fault.move:
                events = state.events(seat, log_read[seat])
                log_read[seat] = len(state.log)
                if type(legal) is list:  # The game may change its own list as it goes on.
                    legal = tuple(legal)
                yield Decision(move, seat, state.view(seat), events, legal, action)


@contextmanager
def reading(match_id: int) -> Iterator[None]:
    try:
        yield
    except ArenaError:
        raise
    except Exception as error:  # Damaged bytes and changed rules fail in every way there is.
        raise ArenaError(
            f"Match {match_id} cannot be replayed, so nothing was written. "
            "To check the database: arena verify"
        ) from error
