"""Bots that would make a run take hours: telling of them, and not waiting for those that hang."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from arena.protocol.record import FaultKind, SeatRecord
from arena.protocol.settings import Scalar

HANGS_TRIED = 4
_FIRST_RETRY = 16
_SLOW_MOVE_S = 0.1
_ENOUGH_TO_TELL_S = 3.0


class Lag(NamedTuple):
    bot: int
    move_s: float | None
    """Its mean time for a move, or None if it ran out of time."""


class Lags:
    """Tells once of each bot that is slow, and once of each that runs out of time."""

    def __init__(self, tell: Callable[[Lag], None] = lambda lag: None) -> None:
        self.tell = tell
        self._spent: dict[int, tuple[int, float]] = {}
        self._told: set[tuple[int, bool]] = set()

    def note(self, bot: int, moves: int, time_s: float) -> None:
        before = self._spent.get(bot, (0, 0.0))
        moves, time_s = self._spent[bot] = before[0] + moves, before[1] + time_s
        if time_s > _ENOUGH_TO_TELL_S and moves > 2 and time_s > _SLOW_MOVE_S * moves:
            self.hear(Lag(bot, time_s / moves))

    def note_seat(self, bot: int, seat: SeatRecord) -> None:
        if has_timed_out(seat):
            self.hear(Lag(bot, None))
        else:
            self.note(bot, seat.asked, seat.time_s)

    def hear(self, lag: Lag) -> None:
        if (key := (lag.bot, lag.move_s is None)) not in self._told:
            self._told.add(key)
            self.tell(lag)


class Hangs:
    """A bot that has timed out in all of its first matches is asked again only ever more rarely.

    One match without a timeout clears it for good, so that a bot which only sometimes hangs is
    judged by its play.
    """

    def __init__(self) -> None:
        self._timeouts: Counter[Hashable] = Counter()
        self._unasked: Counter[Hashable] = Counter()
        self._cleared: set[Hashable] = set()

    def note(self, digest: str, params: Mapping[str, Scalar], seat: SeatRecord) -> None:
        if seat.asked:
            key = digest, *params.items()
            if has_timed_out(seat):
                self._timeouts[key] += 1
            elif not seat.fault:
                self._cleared.add(key)

    def is_hopeless(self, digest: str, params: Mapping[str, Scalar]) -> bool:
        """Whether this seat is to forfeit without being asked."""
        key = digest, *params.items()
        if not self._timeouts or self._timeouts[key] < HANGS_TRIED or key in self._cleared:
            return False
        self._unasked[key] += 1
        return self._unasked[key] not in (_FIRST_RETRY * 4**n for n in range(12))


def has_timed_out(seat: SeatRecord) -> bool:
    return seat.fault is not None and seat.fault.kind is FaultKind.TIMEOUT
