"""A worker that loads the bots itself, and plays one match at a time.

Usage: worker FOLDER

The bots get the same messages as in processes of their own. One that hangs, exits or segfaults
takes this process with it, having left word in FOLDER of where that happened.
"""

import contextlib
import faulthandler
import gc
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from arena.bots.process.base import own_wait_s
from arena.protocol.logs import LOG_LIMIT
from arena.protocol.record import FaultKind, MatchRecord
from arena.referee.job import Block, Played, Setup
from arena.referee.table import SeatState, Table
from arena.workers.child import Parent, plain
from arena.workers.contract import REPORT_EVERY_S
from arena.workers.in_process.messages import Death, Doing, Order, Place, Whereabouts
from arena_sdk._loader import NotABot
from arena_sdk._output import OUTPUT
from arena_sdk._resident import Resident

_GRACE_S = 0.5
"""How far past its time, by the wall, a bot is cut off; at most twice that."""
_NO_WAIT_S = 0.002
_REFEREEING = Place(Doing.REFEREEING)


class _Guard:
    """Ends the process if a bot overstays. Python's fault handler can, whatever the bot is in."""

    def __init__(self, folder: Path) -> None:
        self._whereabouts = Whereabouts(folder / "whereabouts")
        self._armed_until = 0.0
        self._waited_s = own_wait_s()

    def enter(self, place: Place, move: int, allowed_s: float) -> None:
        self._whereabouts.note(place, move)
        self._began_cpu_s, self._began = time.process_time(), time.perf_counter()
        # Setting the alarm starts a thread, which is too dear for every move.
        if not _GRACE_S <= self._armed_until - self._began - allowed_s <= 2 * _GRACE_S:
            faulthandler.dump_traceback_later(allowed_s + 2 * _GRACE_S, exit=True, file=2)
            self._armed_until = self._began + allowed_s + 2 * _GRACE_S
            self._waited_s = own_wait_s()

    def leave(self) -> float:
        """Return the time to charge: as on the default path, waiting for a core is left out."""
        wall_s, cpu_s = time.perf_counter() - self._began, time.process_time() - self._began_cpu_s
        self._whereabouts.note(_REFEREEING)
        if wall_s - cpu_s < _NO_WAIT_S:
            return max(min(wall_s, cpu_s), 1e-6)
        before_s, self._waited_s = self._waited_s, own_wait_s()
        return max(cpu_s, wall_s - (self._waited_s - before_s))

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._armed_until = 0.0


class _Printed:
    """What a bot prints goes to a file, which outlasts a hang and gets compiled code's output too.

    Beyond what a log can keep, Python's is held instead, so a flood of it fills no disk.
    """

    def __init__(self, folder: Path) -> None:
        self._file = (folder / "output").open("a+b", buffering=0)
        os.dup2(self._file.fileno(), 1)
        os.dup2(self._file.fileno(), 2)
        OUTPUT.install()
        OUTPUT.holding, OUTPUT.unheld_bytes = True, LOG_LIMIT

    def take(self) -> str:
        """Return what has come since the last call."""
        if not (size := self._file.seek(0, os.SEEK_END)):
            return ""
        self._file.seek(0)
        data = self._file.read(LOG_LIMIT)
        self._file.seek(max(len(data), size - LOG_LIMIT))
        data += self._file.read(LOG_LIMIT)
        self._file.truncate(0)
        OUTPUT.unheld_bytes = LOG_LIMIT
        return data.decode(errors="replace") + OUTPUT.take()

    def keep(self, seat: SeatState) -> None:
        if text := self.take():
            seat.log(text)


class _Referee:
    def __init__(self, folder: Path) -> None:
        self._guard, self._printed = _Guard(folder), _Printed(folder)
        self._bots: dict[tuple[int, int], Resident | str] = {}
        """A copy for each seat that a bot takes at a table, or why it cannot be loaded."""

    def play(self, order: Order, deliver: Callable[[Played], None]) -> None:
        self._order = order
        for block in order.job.blocks:
            for rotation, seating in enumerate(block.seatings):
                if rotation not in block.done:
                    deliver(Played(block.number, rotation, seating, self._match(block, rotation)))
        self._guard.rest()

    def _match(self, block: Block, rotation: int, sooner: bool = False) -> MatchRecord:
        job, deaths, seating = self._order.job, self._order.deaths, block.seatings[rotation]
        table = Table(job.setup, block.seed, job.params(block, rotation))
        bots = [
            self._seat(seat, key, seating[: seat.number].count(key), job.setup)
            for seat, key in zip(table.seats, seating, strict=True)
        ]
        places = [
            Place(Doing.MOVING, key, block.number, rotation, number)
            for number, key in enumerate(seating)
        ]
        doomed = {place.seat: deaths[place] for place in places if place in deaths}
        while seat := table.advance():
            number = seat.number
            if doomed and number in doomed and (sooner or table.move >= doomed[number].move):
                _forfeit(seat, doomed.pop(number))
            else:
                self._ask(bots[number], seat, places[number])
        if doomed and not sooner:  # The bots played otherwise this time, but the fault stands.
            return self._match(block, rotation, sooner=True)
        for bot, seat, place in zip(bots, table.seats, places, strict=True):
            self._dismiss(bot, seat, place._replace(doing=Doing.ENDING))
        return table.record()

    def _seat(self, seat: SeatState, key: int, nth: int, setup: Setup) -> Resident | None:
        place = Place(Doing.LOADING, key)
        if death := self._order.deaths.get(place):
            seat.log(death.output)
            seat.forfeit(FaultKind.NO_SHOW, f"{death.reason} while starting")
            return None
        if (key, nth) not in self._bots:
            self._guard.enter(place, 0, setup.clock.start_time_s)
            try:
                self._bots[key, nth] = Resident(*self._order.bots[key], setup.game.name)
            except NotABot as error:
                self._bots[key, nth] = f"{self._printed.take()}{error}\n"
            self._guard.leave()
            gc.freeze()
        if isinstance(bot := self._bots[key, nth], str):
            seat.log(bot)
            seat.forfeit(FaultKind.NO_SHOW, "failed while starting")
            return None
        self._printed.keep(seat)
        bot.start(seat.start())
        return bot

    def _ask(self, bot: Resident | None, seat: SeatState, place: Place) -> None:
        assert bot
        turn = seat.ask()
        self._guard.enter(place, seat.table.move, seat.allowed_s)
        move = bot.move(turn)
        time_s = self._guard.leave()
        self._printed.keep(seat)
        seat.answer(move, time_s)

    def _dismiss(self, bot: Resident | None, seat: SeatState, place: Place) -> None:
        if death := self._order.deaths.get(place):
            seat.log(f"{death.output}\n[After the match, it {death.reason}.]\n")
        elif bot:
            end = seat.end()
            self._guard.enter(place, 0, seat.table.setup.clock.longest_move_s)
            if (names := bot.end(end)) is not None:
                seat.note_params_read(names)
            self._guard.leave()
            self._printed.keep(seat)


def _forfeit(seat: SeatState, death: Death) -> None:
    seat.charge(seat.allowed_s if death.kind is FaultKind.TIMEOUT else 0.0)
    seat.log(death.output)
    seat.forfeit(death.kind, death.reason)


def _take_orders(parent: Parent, orders: "queue.SimpleQueue[Order]") -> NoReturn:
    with contextlib.suppress(EOFError):
        while True:
            orders.put(parent.receive())
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)  # With whatever the bots have started.
    os._exit(0)


def main(folder: Path) -> None:
    parent, referee = Parent(), _Referee(folder)
    orders: queue.SimpleQueue[Order] = queue.SimpleQueue()
    threading.Thread(target=_take_orders, args=(parent, orders), daemon=True).start()
    faulthandler.enable(2, all_threads=False)
    gc.set_threshold(20_000, 20, 20)
    unsent: list[Played] = []
    due = 0.0

    def deliver(played: Played) -> None:
        nonlocal due
        unsent.append(played)
        if time.monotonic() >= due:
            parent.send((unsent, False))
            unsent.clear()
            due = time.monotonic() + REPORT_EVERY_S

    try:
        while True:
            referee.play(orders.get(), deliver)
            parent.send((unsent, True))
            unsent.clear()
    except Exception as error:
        parent.send((unsent, False))
        parent.send(plain(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    os._exit(0)
