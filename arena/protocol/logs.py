"""Keeping a bounded part of a bot's output."""

from collections import deque
from typing import NamedTuple

LOG_LIMIT = 16 * 1024
"""The most characters of a bot's output kept for one match: its first and its last."""

LEFT_OUT = "\n[… output left out …]\n"


class LogEntry(NamedTuple):
    move: int
    """The move that the bot was working on; one past the last for the match's end."""
    text: str
    """Printable text, as written, newlines included."""


class CappedLog:
    """Holds the beginning and the end of what is written, since a traceback comes last."""

    def __init__(self, limit: int = LOG_LIMIT) -> None:
        self._head: list[LogEntry] = []
        self._head_room = self._half = limit // 2
        self._tail: deque[LogEntry] = deque()
        self._tail_size = 0
        self._dropped = 0

    def write(self, move: int, text: str) -> None:
        if first := text[: self._head_room]:
            self._head.append(LogEntry(move, first))
            self._head_room -= len(first)
        if rest := text[len(first) :]:
            self._tail.append(LogEntry(move, rest))
            self._tail_size += len(rest)
        while (excess := self._tail_size - self._half) > 0:
            oldest = self._tail.popleft()
            if len(oldest.text) > excess:
                self._tail.appendleft(LogEntry(oldest.move, oldest.text[excess:]))
            cut = min(excess, len(oldest.text))
            self._tail_size -= cut
            self._dropped += cut

    def entries(self) -> list[LogEntry]:
        """What was kept, one entry for each move."""
        gap = [LogEntry(self._tail[0].move, LEFT_OUT)] if self._dropped else []
        texts: dict[int, list[str]] = {}
        for move, text in (*self._head, *gap, *self._tail):
            texts.setdefault(move, []).append(text)
        return [LogEntry(move, "".join(parts)) for move, parts in texts.items()]
