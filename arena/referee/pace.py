"""How many tables one process of a bot is trusted with."""

# Batching saves about half a millisecond a move. It is not worth it for a bot much slower than
# that, whose matches would be slow to play again if its process died.
_SLOW_S = 0.005
_MEMORY = 256  # Moves that the running mean mostly rests on.


class Pace:
    """A bot begins with one table, and doubles them for as long as it stays quick and small."""

    def __init__(self, max_tables: int, move_time_s: float) -> None:
        self.tables = 1
        self._max_tables = max_tables
        self._slow_s = min(_SLOW_S, move_time_s / 20)
        self._mean_s = 0.0
        self._moves = 0
        self._moves_at_this_size = 0
        self._caution = 1

    @property
    def slow(self) -> bool:
        return self._mean_s > self._slow_s

    @property
    def has_failed(self) -> bool:
        return self._caution > 1

    @property
    def may_grow(self) -> bool:
        proven = self._moves_at_this_size >= (self.tables + 8) * self._caution
        return proven and self.tables < self._max_tables and not self.slow

    def note(self, moves: int, time_s: float) -> None:
        self._moves = min(self._moves + moves, max(moves, _MEMORY))
        self._moves_at_this_size += moves
        self._mean_s += (time_s - moves * self._mean_s) / self._moves
        if self.slow:
            self.tables, self._moves_at_this_size = 1, 0

    def grow(self, memory_to_spare: bool) -> None:
        if memory_to_spare:
            self.tables = min(2 * self.tables, self._max_tables)
        self._moves_at_this_size = 0

    def note_failure(self) -> None:
        """Go back to one table, and be slower to trust it with more."""
        self.tables, self._moves_at_this_size = 1, 0
        self._caution = min(8 * self._caution, 4096)
