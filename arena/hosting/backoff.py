"""Logging a failure of the server's own, and pausing ever longer before the next attempt."""

import logging

from arena.errors import ArenaError

log = logging.getLogger(__name__)

_LONGEST_PAUSE_S = 60.0


def start_logging() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("arena").setLevel(logging.INFO)


class Backoff:
    def __init__(self, task: str) -> None:
        self._task = task
        self._pause_s = 0.0

    @property
    def is_failing(self) -> bool:
        return self._pause_s > 0

    def failed(self, error: Exception) -> float:
        """Return the seconds to wait. Only an unforeseen error is logged with its traceback."""
        self._pause_s = min(max(1.0, 2 * self._pause_s), _LONGEST_PAUSE_S)
        unforeseen = None if isinstance(error, ArenaError | OSError) else error
        message = "%s failed, and tries again in %.0f s: %s"
        log.error(message, self._task, self._pause_s, error, exc_info=unforeseen)
        return self._pause_s

    def succeeded(self) -> None:
        self._pause_s = 0.0
