"""A referee: a gRPC server and its bots' processes, playing one job after another."""

import contextlib
import sys
from collections.abc import AsyncIterator, Callable, Mapping

from arena.bots import system
from arena.bots.process.launcher import Launcher
from arena.bots.prompts.access import OnTokens
from arena.protocol.record import MatchRecord
from arena.referee.batch import Fixture, MatchBatch
from arena.referee.connection import Connection
from arena.referee.job import Block, Job, Played, Setup
from arena.referee.lobby import lobby
from arena.referee.roster import Roster, Slot
from arena.referee.table import SeatState, Table

if sys.platform == "win32":
    from asyncio import run as run_quickly
else:  # It takes a third off the referee's side of each exchange with a bot.
    from uvloop import run as run_quickly

House = Mapping[int, Callable[[SeatState], Callable[[], None]]]
"""Trusted players in this process, by key. Each takes a seat, and returns its `house_move`."""

__all__ = ["House", "Referee", "open_referee", "open_roster", "run_quickly"]

_DEALS_REMEMBERED = 100_000
_BLOCKS_WORTH_A_START = 100
"""A job this large ends the processes of other rotations, or a long run would gather them all."""


class Referee:
    """Get one from `open_referee`. It plays one job at a time."""

    def __init__(self, roster: Roster) -> None:
        self._roster, self.lags = roster, roster.lags
        self._deals_seen: set[int] = set()

    async def play(
        self,
        job: Job,
        deliver: Callable[[Played], None],
        guests: Mapping[int, Connection] | None = None,
        house: House | None = None,
    ) -> None:
        """Play a job of this referee's setup, delivering each match as it ends.

        `guests` are the bots that have dialled in themselves, by their keys in the seatings. A
        guest can remember, so the caller must give it one seat of each deal.
        """
        self._roster.begin_job(job.programs, guests or {})
        if not job.blocks:
            self._roster.launcher.get_ready()
        rotations = {r for b in job.blocks for r in range(len(b.seatings)) if r not in b.done}
        if len(job.blocks) >= _BLOCKS_WORTH_A_START:
            self._roster.keep_only(rotations)
        for rotation in sorted(rotations):
            blocks = [
                b for b in job.blocks if rotation < len(b.seatings) and rotation not in b.done
            ]
            self._forget_if_seen({hash((block.seed, rotation)) for block in blocks})
            fixtures = (_fixture(job, block, rotation, house or {}, deliver) for block in blocks)
            await MatchBatch(self._roster, fixtures).play()

    def restart_bots(self) -> None:
        """Have the next job start every process afresh."""
        self._roster.close()
        self._deals_seen.clear()

    def _forget_if_seen(self, deals: set[int]) -> None:
        """Let no process meet a deal that it may have seen."""
        if deals & self._deals_seen or len(self._deals_seen) > _DEALS_REMEMBERED:
            self.restart_bots()
        self._deals_seen |= deals


def _uncounted(bot: str, tokens: object) -> None:
    pass


@contextlib.asynccontextmanager
async def open_referee(
    setup: Setup, on_tokens: OnTokens = _uncounted, launcher: Launcher | None = None
) -> AsyncIterator[Referee]:
    """Start a referee. However the block ends, its bots end with it."""
    async with open_roster(setup, on_tokens, launcher) as roster:
        yield Referee(roster)


@contextlib.asynccontextmanager
async def open_roster(
    setup: Setup, on_tokens: OnTokens = _uncounted, launcher: Launcher | None = None
) -> AsyncIterator[Roster]:
    """Start the server that launched bots dial, and end their processes with the block."""
    lent = contextlib.nullcontext(launcher) if launcher else None
    with lent or Launcher(setup.limits, setup.game.name) as launcher:
        roster = Roster(setup, launcher, on_tokens)
        place = f"unix:{launcher.private_dir / 'referee'}" if system.is_linux() else "127.0.0.1:0"
        async with lobby(place, roster.admit) as roster.address:
            try:
                yield roster
            finally:
                roster.close()
                if roster.endpoint:
                    await roster.endpoint.close()


def _fixture(
    job: Job, block: Block, rotation: int, house: House, deliver: Callable[[Played], None]
) -> Fixture:
    seating = block.seatings[rotation]
    slots = tuple(
        Slot(bot, seating[: seat + 1].count(bot), rotation) for seat, bot in enumerate(seating)
    )

    def deal() -> Table:
        table = Table(job.setup, block.seed, job.params(block, rotation))
        for seat, bot in zip(table.seats, seating, strict=True):
            if bot in house:
                seat.house_move = house[bot](seat)
        return table

    def deliver_record(record: MatchRecord) -> None:
        deliver(Played(block.number, rotation, seating, record))

    return Fixture(slots, deal, deliver_record)
