"""How many blocks go into a job. It changes speed, never results."""

import math
from collections import Counter
from collections.abc import Iterable

from arena.referee.job import Block, Played

MOST_BLOCKS = 256
LONGEST_JOB_S = 4.0
_SHORTEST_JOB_S = 0.2
_GROWTH = 8
_REFEREE_S_A_MOVE = 30e-6


class JobSizer:
    """Learns what each bot's matches cost, and sizes jobs to take a few seconds.

    The cost comes from the time charged to the bots. A job's wall time would include starting
    their processes, which would shrink exactly those jobs that need to be large to pay for it.
    """

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._matches = 0
        self._seats: Counter[int] = Counter()
        self._spent_s: dict[int, float] = {}

    @property
    def informed(self) -> bool:
        return self._matches > 0

    def learn(self, played: Iterable[Played]) -> None:
        for each in played:
            self._matches += 1
            overhead_s = _REFEREE_S_A_MOVE * max(1, each.record.moves) / len(each.seating)
            for bot, seat in zip(each.seating, each.record.seats, strict=True):
                self._seats[bot] += 1
                self._spent_s[bot] = self._spent_s.get(bot, 0.0) + seat.time_s + overhead_s

    def blocks(self, first: Block, matches_left: int, time_left_s: float = math.inf) -> int:
        """Size the job that starts with `first`, of `matches_left` that are in no job yet."""
        if not self.informed:
            return 1
        cost_s = self._cost_s(first)
        # Jobs shrink towards the end, so that all the workers finish together.
        share = max(matches_left / len(first.seatings) / self._workers, _SHORTEST_JOB_S / cost_s)
        affordable = min(LONGEST_JOB_S, time_left_s / 4) / cost_s
        return max(1, int(min(MOST_BLOCKS, _GROWTH * self._matches, share, affordable)))

    def _cost_s(self, block: Block) -> float:
        """A block costs as if its bots were no quicker than the average: the next may not be."""
        average_s = sum(self._spent_s.values()) / self._seats.total()
        bots = [bot for seating in block.seatings for bot in seating]
        own_s = sum(self._spent_s[bot] / self._seats[bot] for bot in bots if bot in self._seats)
        return max(own_s, average_s * len(bots))
