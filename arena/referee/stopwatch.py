"""How much time a bot is charged.

The charge is the larger of two figures. One is the CPU time of all its threads and children
since the last charge, so that work done in parallel or off turn is paid for. The other is the
wall time less what was not the bot's doing, so that sleeping counts but a busy machine does not.
"""

import time

from arena.bots.process import BotProcess, own_wait_s

TICK_S = 0.02
"""How often a bot that is on the clock gets looked at."""

# Below this, the excuses cost more to look up than they could change.
_QUICK_S = 0.002
# A tick this late means that the referee itself was held up, by Ctrl-Z for instance.
_STALL_S = 0.1
# A thread's wait for a core is known only once it has ended, so a reading taken in the middle
# of a move runs high. Nobody is cut off on such a reading until it is this far over.
_GRACE_S = 0.25

BACKSTOP_FACTOR = 10
BACKSTOP_EXTRA_S = 10.0


class Stopwatch:
    """Times one process. Without a process, as for a remote bot, there is only wall time."""

    def __init__(self, process: BotProcess | None, move_time_s: float) -> None:
        self._process = process
        # Waits from before a start may be taken for waits after it, by this much at most.
        self._tolerance_s = min(TICK_S, move_time_s / 50)
        self._cpu_s = self._bot_wait_s = self._own_wait_s = 0.0
        self._waits_read_at = -TICK_S
        self.start()

    def start(self) -> None:
        now = time.perf_counter()
        if now - self._waits_read_at > self._tolerance_s:
            self._read_waits()
        self._began = self._ticked_at = now
        self._stalled_s = self._excused_s = 0.0

    def tick_due(self) -> bool:
        return time.perf_counter() - self._ticked_at >= TICK_S / 2

    def overdue(self, allowed_s: float) -> bool:
        """Tick, and say whether a bot that has not answered yet is surely out of time."""
        wall_s = self._tick(answered=False)
        if wall_s > BACKSTOP_FACTOR * allowed_s + BACKSTOP_EXTRA_S:
            return True
        return max(self._cpu_since_lap_s(), wall_s - self._excused_s) > allowed_s + _GRACE_S

    def lap(self) -> float:
        """Return the charge for the answer that has just come, and start timing the next."""
        wall_s = time.perf_counter() - self._began
        if wall_s > min(_QUICK_S, self._tolerance_s):
            wall_s = self._tick(answered=True) - self._excused_s
        cpu_s = self._cpu_since_lap_s()
        self._cpu_s += cpu_s
        self.start()
        return max(cpu_s, wall_s, 1e-6)

    def _tick(self, answered: bool) -> float:
        """Gather the excuses since the last tick, and return the wall time less stalls."""
        now = time.perf_counter()
        bot_wait_s, own_wait_s = self._read_waits()
        late_s = now - self._ticked_at - TICK_S
        if late_s > _STALL_S:
            self._stalled_s += late_s
            self._excused_s += max(0.0, bot_wait_s - late_s)
        else:
            # The referee's own waits delay a bot only as the turn goes out or the answer comes in.
            in_the_way = answered or self._ticked_at == self._began
            self._excused_s += bot_wait_s + (own_wait_s if in_the_way else 0.0)
        self._ticked_at = now
        return now - self._began - self._stalled_s

    def _read_waits(self) -> tuple[float, float]:
        """How long the bot and the referee have waited for a core since the last reading."""
        before = self._bot_wait_s, self._own_wait_s
        self._bot_wait_s = self._process.waited_s() if self._process else 0.0
        self._own_wait_s = own_wait_s()
        self._waits_read_at = time.perf_counter()
        return max(0.0, self._bot_wait_s - before[0]), max(0.0, self._own_wait_s - before[1])

    def _cpu_since_lap_s(self) -> float:
        return max(0.0, self._process.cpu_s() - self._cpu_s) if self._process else 0.0
