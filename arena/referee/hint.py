"""Asking a bot what it would do in a person's seat. The match is left as it is."""

from typing import Any

from arena.bots.source.snapshot import Program
from arena.errors import ArenaError
from arena.referee.roster import Roster
from arena.referee.session import Answer, BotFailure
from arena.referee.table import SeatState, Table


class NoHint(ArenaError):
    """The bot has faulted. The message tells nothing that the seat does not know."""


async def ask_for_hint(roster: Roster, table: Table, program: Program) -> Any:
    """Return the legal action that a bot would take for the seat to move, on the bots' clock.

    A new process gets this one turn as its first, with every event that the seat has seen.
    """
    seat, made = _stand_in(table, program), len(table.match.actions)
    answers: list[Answer] = []
    try:
        session = await roster.start(program)
        try:
            session.sit(seat)
            await session.ask([seat], answers, [])
        finally:
            session.close()
    except BotFailure as failure:
        raise NoHint(f"{program.name} {failure.reason.rstrip('.')}.") from None
    seat.answer(*answers[0][1:])
    if seat.fault:
        raise NoHint(f"{program.name} {seat.fault.reason.rstrip('.')}.")
    return seat.table.match.actions[made]


def _stand_in(table: Table, program: Program) -> SeatState:
    """The seat to move, at a copy of the table."""
    copy = Table(table.setup, table.seed, [program.params] * len(table.seats))
    for action in table.match.actions:
        copy.match.play(action)
    seat = copy.advance()
    assert seat, "A hint is for a seat that has a choice to make."
    return seat
