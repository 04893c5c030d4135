"""Keeping slow statistics in memory, and bringing them up to date behind the pages' backs."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeVar, cast

from arena.errors import ArenaError
from arena.store.engine.database import Database
from arena.web.data.source import Source

T = TypeVar("T")

_LONGEST_REST_S = 2.0

_log = logging.getLogger(__name__)


class Kept(NamedTuple):
    stamp: object
    """Tells which matches the value came from."""
    value: Any


class Refresher:
    """A thread does the work that is asked for, and rests as long again: bots need the cores."""

    def __init__(self, source: Source, most_kept: int = 32) -> None:
        self._source, self._most_kept = source, most_kept
        self._lock = threading.Lock()
        self._kept: OrderedDict[Hashable, Kept] = OrderedDict()
        self._lanes: dict[str, dict[Hashable, tuple[object, Callable[[Database], Any]]]] = {}
        """The work that waits for each running thread."""

    @cached_property
    def for_small_values(self) -> "Refresher":
        """One that keeps many, and so cannot crowd this one's out."""
        return Refresher(self._source, most_kept=2000)

    def kept(self, key: Hashable) -> Kept | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def now(self, key: Hashable, stamp: object, compute: Callable[[], T]) -> T:
        """Return the value for this stamp, computing it in the caller's thread if need be."""
        if (kept := self.kept(key)) and kept.stamp == stamp:
            return cast(T, kept.value)
        value = compute()
        with self._lock:
            self._kept[key] = Kept(stamp, value)
            if len(self._kept) > self._most_kept:
                self._kept.popitem(last=False)
        return value

    def later(
        self, key: Hashable, stamp: object, compute: Callable[[Database], Any], lane: str = ""
    ) -> None:
        """Each lane has a thread, so that slow work in one never holds up another."""
        with self._lock:
            if lane not in self._lanes:
                # A daemon, so that a long fit never holds up the server's stop.
                threading.Thread(target=self._work, args=[lane], daemon=True).start()
            self._lanes.setdefault(lane, {})[key] = (stamp, compute)

    def _work(self, lane: str) -> None:
        while True:
            with self._lock:
                if not (waiting := self._lanes[lane]):
                    del self._lanes[lane]
                    return
                key = next(iter(waiting))
                stamp, compute = waiting.pop(key)
            began = time.monotonic()
            try:
                # The pages report a failing database themselves.
                with suppress(ArenaError), self._source.borrow() as database:
                    if database:
                        self.now(key, stamp, partial(compute, database))
            except Exception as error:
                _log.error("Could not bring %s up to date: %r", key, error)
            time.sleep(min(time.monotonic() - began, _LONGEST_REST_S))
