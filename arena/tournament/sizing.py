"""How many blocks go into a job. It changes speed, never results."""

import math
from collections import Counter
from collections.abc import Iterable

from arena.referee.job import Block, Played
from arena.tournament.schedules.round_robin import POD_SIZE

MOST_BLOCKS = 256
_JOB_S = 8.0
_GROWTH = 32
"""Until every bot has been timed, a job has at most this many blocks for each match seen."""
_REFEREE_S_A_MOVE = 30e-6
_EXCHANGE_S = 0.01
"""An exchange with a bot that lasts this long loses little to the round trip."""
_ENOUGH_TABLES = 64
_FIRST_LOOK_MATCHES = 96
_OVERSHOOT = 1 / 8


class JobSizer:
    """Learns what each bot's matches cost, and sizes jobs to take a few seconds.

    The cost comes from the time charged to the bots. A job's wall time would include starting
    their processes, which would shrink exactly those jobs that need to be large to pay for it.
    """

    def __init__(
        self, workers: int, bots: int | None = None, *, may_stop_early: bool = False
    ) -> None:
        """`bots` is the size of the field, unless others may yet join it."""
        self._workers = workers
        self._bots = bots
        self._may_stop_early = may_stop_early
        self._matches = 0
        self._blocks_given = 0
        self._moves = 0
        self._seats: Counter[int] = Counter()
        self._spent_s: dict[int, float] = {}
        self._last_share = 0
        self._blocks_left = 0.0

    @property
    def informed(self) -> bool:
        return self._matches > 0

    def learn(self, played: Iterable[Played]) -> None:
        for each in played:
            moves = max(1, each.record.moves)
            self._matches += 1
            self._moves += moves
            overhead_s = _REFEREE_S_A_MOVE * moves / len(each.seating)
            for bot, seat in zip(each.seating, each.record.seats, strict=True):
                self._seats[bot] += 1
                self._spent_s[bot] = self._spent_s.get(bot, 0.0) + seat.time_s + overhead_s

    def blocks(
        self, first: Block, matches_left: int, time_left_s: float = math.inf, lanes: int = 1
    ) -> int:
        """Size the job that starts with `first`, of `matches_left` that are in no job yet.

        Its rotations will be divided among `lanes` workers, which then count as one.
        """
        if not self.informed:
            return 1
        teams, cost_s = self._workers // lanes, self._cost_s(first) / lanes
        move_s = cost_s * lanes / (len(first.seatings) * self._moves / self._matches)
        # A job's blocks are played side by side. With few, a quick bot is charged mostly for
        # round trips and looks slow, so going by the cost alone would keep its jobs small.
        efficient = min(_ENOUGH_TABLES, _EXCHANGE_S / move_s)
        wanted = min(max(_JOB_S / cost_s, 2 * efficient * self._spread(first)), MOST_BLOCKS)
        if self._bots is None or len(self._seats) < self._bots:
            wanted = min(wanted, _GROWTH * self._matches)
        if self._may_stop_early:
            # A job's blocks all end together, so it is kept small beside those before it.
            first_look = _FIRST_LOOK_MATCHES / len(first.seatings)
            wanted = min(wanted, first_look + _OVERSHOOT * self._blocks_given / teams)
        blocks_left = max(1.0, matches_left / len(first.seatings))
        if teams == 1:  # Equal jobs, since a small last one would fill few tables.
            share = float(math.ceil(blocks_left / math.ceil(blocks_left / max(1, int(wanted)))))
        else:
            share = self._share(blocks_left, efficient, teams)
        size = max(1, int(min(wanted, share, time_left_s / 4 / cost_s)))
        self._blocks_given += size
        return size

    def _spread(self, block: Block) -> float:
        """How many blocks it takes to give each bot of a pod one table."""
        return max(1.0, min(self._bots or 0, POD_SIZE) / len(block.seatings[0]))

    def _share(self, blocks_left: float, efficient: float, teams: int) -> float:
        """Shrink jobs towards the end, then split the rest evenly, so all workers end together."""
        if blocks_left > self._blocks_left:  # A new round has begun.
            self._last_share = 0
        self._blocks_left = blocks_left
        each = blocks_left / teams
        if not self._last_share and each < 2 * efficient:
            self._last_share = math.ceil(each)
        return self._last_share or each / 2

    def _cost_s(self, block: Block) -> float:
        """A block costs as if its bots were no quicker than the average: the next may not be."""
        average_s = sum(self._spent_s.values()) / self._seats.total()
        bots = [bot for seating in block.seatings for bot in seating]
        own_s = sum(self._spent_s[bot] / self._seats[bot] for bot in bots if bot in self._seats)
        return max(own_s, average_s * len(bots))
