"""One match between launched bots and a person, whose seat has no clock. Nothing is recorded."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, Iterator, Mapping

from arena.bots.source.snapshot import Program
from arena.referee.job import Setup
from arena.referee.referee import open_roster
from arena.referee.roster import Roster, Slot
from arena.referee.session import Answer, Breakdown, Player
from arena.referee.table import Chair, Table


@contextlib.contextmanager
def exhibition(setup: Setup, seed: bytes, bots: Mapping[int, Program]) -> Iterator[Iterator[Table]]:
    """Seat the bots, by seat, and give the table before each question and once it is settled.

    Where the seat to move has no bot, the caller plays on `table.match` before going on. The bots
    are paused meanwhile, and the event loop is not running, so Ctrl-C works as it usually does.
    """
    moments = _moments(setup, seed, bots)

    async def next_moment() -> Table | None:
        return await anext(moments, None)

    with asyncio.Runner() as runner:
        try:
            yield iter(lambda: runner.run(next_moment()), None)
        finally:
            runner.run(moments.aclose())


async def _moments(
    setup: Setup, seed: bytes, bots: Mapping[int, Program]
) -> AsyncGenerator[Table, None]:
    params = [bots[seat].params if seat in bots else {} for seat in range(setup.game.players)]
    table = Table(setup, seed, params)
    players: dict[Chair, Player] = {}
    async with open_roster(setup) as roster:
        roster.begin_job(bots, {})
        for seat in bots:
            await _seat(roster, table.chairs[seat], players)
        while chair := table.advance():
            yield table
            if chair in players:
                await _ask(players[chair], chair)
        yield table
        for chair, player in players.items():
            if player.alive:
                with contextlib.suppress(Breakdown):
                    await player.dismiss([chair])


async def _seat(roster: Roster, chair: Chair, players: dict[Chair, Player]) -> None:
    slots = [Slot(each.seat, 1) for each in chair.table.chairs]
    with _forfeiting(chair):
        players[chair] = await roster.player(slots[chair.seat], slots)
        players[chair].sit(chair)


async def _ask(player: Player, chair: Chair) -> None:
    answers: list[Answer] = []
    with _forfeiting(chair):
        await player.ask([chair], answers, [])
        chair.answer(answers[0].move, answers[0].time_s)


@contextlib.contextmanager
def _forfeiting(chair: Chair) -> Iterator[None]:
    try:
        yield
    except Breakdown as breakdown:
        chair.log(breakdown.output)
        chair.forfeit(breakdown.kind, breakdown.reason)
