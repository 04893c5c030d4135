"""One match between launched bots and a person, whose seat has no clock. Nothing is recorded."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Iterator, Mapping
from typing import Any

from arena.bots.source.snapshot import Program
from arena.referee.hint import ask_for_hint
from arena.referee.job import Setup
from arena.referee.referee import open_roster
from arena.referee.roster import Roster, Session, Slot
from arena.referee.session import Answer, BotFailure
from arena.referee.table import SeatState, Table


class LiveMatch:
    """Get one from `interactive_match`. It gives the table before each question, and once settled.

    Where the seat to move has no bot, the caller plays on `table.match` before going on. The bots
    are paused meanwhile, and the event loop is not running, so Ctrl-C works as it usually does.
    """

    def __init__(
        self, runner: asyncio.Runner, moments: AsyncGenerator[tuple[Roster, Table], None]
    ) -> None:
        self._runner, self._moments = runner, moments

    def __iter__(self) -> Iterator[Table]:
        async def next_moment() -> tuple[Roster, Table] | None:
            return await anext(self._moments, None)

        while moment := self._runner.run(next_moment()):
            self._roster, self._table = moment
            yield self._table

    def hint(self, program: Program) -> Any:
        """Return what this bot would do for the seat to move, or raise NoHint."""
        return self._runner.run(ask_for_hint(self._roster, self._table, program))


@contextlib.contextmanager
def interactive_match(
    setup: Setup, seed: bytes, bots: Mapping[int, Program]
) -> Iterator[LiveMatch]:
    """Seat the bots, by seat. Their processes end with the block."""
    moments = _moments(setup, seed, bots)
    with asyncio.Runner() as runner:
        try:
            yield LiveMatch(runner, moments)
        finally:
            runner.run(moments.aclose())


async def _moments(
    setup: Setup, seed: bytes, bots: Mapping[int, Program]
) -> AsyncGenerator[tuple[Roster, Table], None]:
    params = [bots[number].params if number in bots else {} for number in range(setup.game.players)]
    table = Table(setup, seed, params)
    sessions: dict[SeatState, Session] = {}
    async with open_roster(setup) as roster:
        roster.begin_job(bots, {})
        for number in bots:
            await _seat(roster, table.seats[number], sessions)
        while seat := table.advance():
            yield roster, table
            if seat in sessions:
                await _ask(sessions[seat], seat)
        yield roster, table
        for seat, session in sessions.items():
            if session.alive:
                with contextlib.suppress(BotFailure):
                    await session.dismiss([seat])


async def _seat(roster: Roster, seat: SeatState, sessions: dict[SeatState, Session]) -> None:
    slots = [Slot(each.number, 1) for each in seat.table.seats]
    with _forfeiting(seat):
        sessions[seat] = await roster.session(slots[seat.number], slots)
        sessions[seat].sit(seat)


async def _ask(session: Session, seat: SeatState) -> None:
    answers: list[Answer] = []
    with _forfeiting(seat):
        await session.ask([seat], answers, [])
        seat.answer(*answers[0][1:])


@contextlib.contextmanager
def _forfeiting(seat: SeatState) -> Iterator[None]:
    try:
        yield
    except BotFailure as failure:
        seat.log(failure.output)
        seat.forfeit(failure.kind, failure.reason)
