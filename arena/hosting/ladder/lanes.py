"""The ladder's lanes. Each has its own entries, workers and failures, so none holds up another."""

from enum import IntEnum

from arena.referee.job import Played


class Lane(IntEnum):
    """The number of a block, divided by the number of lanes, leaves that of its lane."""

    PROGRAMS = 0
    PROMPTS = 1
    SLOW = 2
    """The tables of programs that think for so long that the others would be kept waiting."""


_SLOW_DEAL_S = 0.5


class ThinkingTimes:
    """How long each version thinks in a match. The lanes' threads share it."""

    def __init__(self) -> None:
        self._seen: dict[int, tuple[int, float]] = {}

    def expect(self, version: int, match_s: float | None) -> None:
        """Go by its trial until it has played."""
        self._seen.setdefault(version, (0, match_s or 0.0))

    def learn(self, played: Played) -> None:
        for version, seat in zip(played.seating, played.record.seats, strict=True):
            matches, mean_s = self._seen.get(version, (0, 0.0))
            weight = 1 / min(matches + 1, 100)
            self._seen[version] = matches + 1, mean_s + weight * (seat.time_s - mean_s)

    def match_s(self, version: int) -> float:
        return self._seen.get(version, (0, 0.0))[1]

    def is_slow(self, version: int, seats: int) -> bool:
        return self.match_s(version) * seats > _SLOW_DEAL_S
