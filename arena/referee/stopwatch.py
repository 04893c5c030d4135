"""How much time a bot is charged.

The charge is the larger of two figures. One is the CPU time of all its threads and children
since the last charge, so that work done in parallel or off turn is paid for. The other is the
wall time less what was not the bot's doing, so that sleeping counts but a busy machine does not.
"""

import math
import time

from arena.bots.process.base import BotProcess, own_wait_s

TICK_S = 0.02
"""How often a bot that is on the clock gets looked at."""

# Wall time this little beyond the CPU time is put down to the round trip, without looking.
_ROUND_TRIP_S = 0.002
# A message passes through several threads, and on a busy machine that can take several ticks.
_TRANSIT_S = 0.1
# A tick this late means that the referee itself was held up, by Ctrl-Z for instance.
_STALL_S = 0.1
# A thread's wait for a core is known only once it has ended, so a reading taken in the middle
# of a move runs high. Nobody is cut off on such a reading until it is this far over.
_GRACE_S = 0.25

_BACKSTOP_FACTOR = 10
_BACKSTOP_EXTRA_S = 10.0


class _OwnWaits:
    """This process's waits for a core. Reading them is dear, so all stopwatches share a reading."""

    def __init__(self) -> None:
        self._total_s = 0.0
        self._read_at = -math.inf

    def total_s(self, stale_by_s: float = 0.0) -> float:
        if time.perf_counter() - self._read_at >= stale_by_s:
            self._total_s, self._read_at = own_wait_s(), time.perf_counter()
        return self._total_s


_own_waits = _OwnWaits()


class Stopwatch:
    """Times one process. Without a process, as for a remote bot, there is only wall time."""

    def __init__(self, process: BotProcess | None, move_time_s: float) -> None:
        self._process = process
        # Waits from this long before a start may be taken for waits after it.
        self._tolerance_s = min(TICK_S, move_time_s / 50)
        self._round_trip_s = min(_ROUND_TRIP_S, self._tolerance_s) if process else 0.0
        self._cpu_tick_s = process.cpu_tick_s if process else 0.0
        self._cpu_s = self._bot_wait_s = 0.0
        self._run_since_reading_s = 0.0
        self.start()

    def start(self) -> None:
        if self._run_since_reading_s > self._tolerance_s:  # A paused bot waits for no core.
            self._new_bot_wait_s()
        self._own_wait_s = _own_waits.total_s(self._tolerance_s)
        self._began = self._ticked_at = time.perf_counter()
        self._stalled_s = self._excused_s = 0.0
        self._recent_waits: list[tuple[float, float]] = []

    def tick_due(self) -> bool:
        return time.perf_counter() - self._ticked_at >= TICK_S / 2

    def overdue(self, allowed_s: float) -> bool:
        """Tick, and say whether a bot that has not answered yet is surely out of time."""
        wall_s = self._tick(answered=False)
        if wall_s > _BACKSTOP_FACTOR * allowed_s + _BACKSTOP_EXTRA_S:
            return True
        return max(self._cpu_since_lap_s(), wall_s - self._excused_s) > allowed_s + _GRACE_S

    def lap(self) -> float:
        """Return the charge for the answer that has just come, and start timing the next."""
        now = time.perf_counter()
        self._cpu_s += (cpu_s := self._cpu_since_lap_s())
        charge_s = cpu_s = max(0.0, cpu_s - self._cpu_tick_s)
        self._run_since_reading_s += now - self._ticked_at
        if now - self._began > cpu_s + self._round_trip_s:
            wall_s = self._tick(answered=True)
            charge_s = max(cpu_s, wall_s - self._excused_s)
        self.start()
        return max(charge_s, 1e-6)

    def _tick(self, answered: bool) -> float:
        """Gather the excuses since the last tick, and return the wall time less stalls."""
        now = time.perf_counter()
        bot_wait_s, own_before_s = self._new_bot_wait_s(), self._own_wait_s
        self._own_wait_s = _own_waits.total_s()
        late_s = now - self._ticked_at - TICK_S
        if late_s > _STALL_S:
            self._stalled_s += late_s
            self._excused_s += max(0.0, bot_wait_s - late_s)
        else:
            own_wait_s = self._own_wait_s - own_before_s
            self._excused_s += bot_wait_s + self._in_the_way_s(own_wait_s, now, answered)
        self._ticked_at = now
        wall_s = now - self._began - self._stalled_s
        # Threads that wait side by side must not earn credit for a later sleep.
        self._excused_s = min(self._excused_s, wall_s)
        return wall_s

    def _in_the_way_s(self, own_wait_s: float, now: float, answered: bool) -> float:
        """The referee's own waits delay a bot only as the turn goes out or the answer comes in."""
        if self._ticked_at - self._began < _TRANSIT_S:
            return own_wait_s
        recent = [(at, wait_s) for at, wait_s in self._recent_waits if now - at < _TRANSIT_S]
        self._recent_waits = [*recent, (now, own_wait_s)]
        return sum(wait_s for _, wait_s in self._recent_waits) if answered else 0.0

    def _new_bot_wait_s(self) -> float:
        """How long the bot has waited for a core since the last reading."""
        before_s, self._run_since_reading_s = self._bot_wait_s, 0.0
        self._bot_wait_s = self._process.waited_s() if self._process else 0.0
        return self._bot_wait_s - before_s

    def _cpu_since_lap_s(self) -> float:
        return self._process.cpu_s() - self._cpu_s if self._process else 0.0
