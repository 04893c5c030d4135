"""The tables at which people are playing, each with a process of its own."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection
from typing import Any

from fastapi import HTTPException

from arena.errors import ArenaError
from arena.protocol.record import MatchRecord
from arena.text import counted, seconds
from arena.tournament.seating import Seating
from arena.web.play.dealer import HINT
from arena.web.play.menu import Choice
from arena.workers.child import Child

log = logging.getLogger(__name__)

OPEN_TABLES = 8
IDLE_S = 600.0
_DOUBLE_CLICK_S = 3.0
_KEPT = 200
"""So many tables that have ended are remembered, for their replays and rematches."""
_BROKEN = "This table has broken down. The server's log says why."


class OpenTable:
    """Threads may share it. `state` is all that the browser is sent before the match is over."""

    def __init__(self, seating: Seating, logs_of: Collection[int], idle_s: float) -> None:
        self.id = secrets.token_urlsafe(12)
        self.seating, self.logs_of = seating, logs_of
        self.choice: Choice | None = None
        """What was asked for, unless that was done on the command line."""
        self.state: dict[str, Any] = {"serial": 0}
        self.record: MatchRecord | None = None
        self._idle_s, self._seen_at = idle_s, time.monotonic()
        self._changed = threading.Condition()
        self._is_asking = False
        self._dealer: Child | None = Child("arena.web.play.dealer")
        self._threads = [
            threading.Thread(target=task, args=[self._dealer], daemon=True)
            for task in (self._listen, self._watch)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def is_open(self) -> bool:
        return self._dealer is not None

    def look(self, after: int = -1, patience_s: float = 0.0) -> dict[str, Any]:
        """Return the state, waiting a little for one whose serial number is above `after`."""
        with self._changed:
            self._changed.wait_for(lambda: self.state["serial"] > after, patience_s)
            return self.state

    def answer(self, move: int, choice: int | None) -> int:
        """Play a legal action by its number, or with None ask for a hint. Return the serial.

        An answer to any move but the one being asked, such as a second click's, does nothing.
        """
        with self._changed:
            question = self.state.get("question")
            if self._dealer and self._is_asking and question and question["move"] == move:
                if choice is not None and choice not in range(len(question["legal"])):
                    raise HTTPException(422, "That is not one of the legal moves.")
                self._is_asking = False
                self._seen_at = self._seen_at if choice is None else time.monotonic()
                self._dealer.send(HINT if choice is None else choice)
                self._change({"replay": self.state["replay"]})
            return int(self.state["serial"])

    def close(self, reason: str) -> None:
        """End its processes, without waiting for that."""
        with self._changed:
            dealer, self._dealer = self._dealer, None
            if dealer and not self.record:
                self._change({"replay": self.state.get("replay"), "closed": reason})
            self._changed.notify_all()
        if dealer:
            dealer.ask_to_stop()

    def join(self) -> None:
        for thread in self._threads:
            thread.join()

    def _change(self, state: dict[str, Any]) -> None:
        self.state = state | {"serial": self.state["serial"] + 1}
        self._changed.notify_all()

    def _listen(self, dealer: Child) -> None:
        try:
            dealer.send(self.seating)
            while not self.record:
                state, record = dealer.receive()
                with self._changed:
                    if self.is_open:
                        self.record, self._is_asking = record, "question" in state
                        self._change(state)
        except (ArenaError, ValueError) as error:  # The second is for a pipe that was closed.
            if self.is_open:
                log.error("A table failed: %s", error)
        finally:
            self.close(_BROKEN)

    def _watch(self, dealer: Child) -> None:
        with self._changed:
            while self.is_open and (left_s := self._seen_at + self._idle_s - time.monotonic()) > 0:
                self._changed.wait(left_s)
        self.close(f"This table was closed after {seconds(self._idle_s)} without a move.")
        dealer.stop()


class Tables:
    def __init__(self, most: int = OPEN_TABLES, idle_s: float = IDLE_S) -> None:
        self.most, self.idle_s = most, idle_s
        self._tables: dict[str, OpenTable] = {}
        self._lock = threading.RLock()
        self._clicked: dict[str, tuple[float, OpenTable]] = {}

    def once(self, key: str, open_table: Callable[[], OpenTable]) -> OpenTable:
        """A form that is sent twice, with the same key, gets the same table."""
        with self._lock:
            since = time.monotonic() - _DOUBLE_CLICK_S
            self._clicked = {k: each for k, each in self._clicked.items() if k and each[0] > since}
            if key not in self._clicked:
                self._clicked[key] = time.monotonic(), open_table()
            return self._clicked[key][1]

    def open(self, seating: Seating, logs_of: Collection[int] = ()) -> OpenTable:
        """`logs_of` are the opponents, counted clockwise, whose logs may be read afterwards."""
        with self._lock:
            ended = [key for key, table in self._tables.items() if not table.is_open]
            if len(self._tables) - len(ended) >= self.most:
                raise HTTPException(
                    429,
                    f"This site has room for {counted(self.most, 'table')}, and none is free. Try "
                    f"again soon: one that is left for {seconds(self.idle_s)} is closed.",
                    {"Retry-After": "60"},
                )
            for key in ended[:-_KEPT]:
                del self._tables[key]
            table = OpenTable(seating, tuple(logs_of), self.idle_s)
            self._tables[table.id] = table
        return table

    def find(self, table_id: str) -> OpenTable:
        if table := self._tables.get(table_id):
            return table
        raise HTTPException(404, "There is no such table. Tables end when the site is restarted.")

    def close(self) -> None:
        tables = list(self._tables.values())
        for table in tables:
            table.close("The site has stopped.")
        for table in tables:
            table.join()
