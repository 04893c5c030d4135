"""A bot that talks in JSON lines, made to look like any other connection."""

import asyncio
import codecs
import contextlib
import heapq
import re
from collections import deque
from typing import Self

from arena.bots.source.manifest import LineSettings
from arena.games.contract import AnyGame
from arena.protocol import wire
from arena.protocol.json_lines import ANSWER, EXAMPLE, Asked, Opening, line_format
from arena.protocol.logs import LOG_LIMIT
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.connection import Connection, Refused
from arena.referee.pipes import Pipes
from arena.text import excerpt

_POLL_S = 0.002
_INBOX_LIMIT = 16
_ALMOST_AN_ANSWER = re.compile(r"""^\s*\d+\s*$|^.*['"]action['"].*$""", re.MULTILINE)


class LineConnection(Connection, asyncio.Protocol):
    """Get one from `open`, and start the bot on `pipes.stdio`. Answers come in the turns' order."""

    def __init__(self, game: type[AnyGame], settings: LineSettings) -> None:
        super().__init__(pb.Hello(tables=settings.tables))
        self.pipes = Pipes()
        self._format = line_format(game, settings.max_legal)
        self._free_tables = list(range(settings.tables))
        self._matches: dict[int, tuple[int, Opening]] = {}
        self._asked: deque[Asked] = deque()
        self._unfinished = b""
        """The line that is being written."""
        self._stray = ""
        """What was printed and is yet to be logged."""
        self._last_stray = ""
        """The end of what was printed since the last answer."""
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    @classmethod
    async def open(cls, game: type[AnyGame], settings: LineSettings) -> Self:
        connection = cls(game, settings)
        await connection.pipes.open(connection)
        return connection

    async def ready(self) -> Connection:
        """Return once the bot reads its input, which it does when it has loaded.

        It is sent white space, which JSON allows before the first turn, so it need not say hello.
        """
        self.pipes.writing.write(b"  ")
        while not (self.closed.is_set() or self.pipes.is_all_read()):
            await asyncio.sleep(_POLL_S)
        self.pipes.let_go()
        return self

    def send(self, message: pb.PlayResponse) -> None:
        for start in message.starts:
            table = heapq.heappop(self._free_tables)
            self._matches[start.match] = table, self._format.opening(start, table)
        asked = [self._format.ask(self._matches[turn.match][1], turn) for turn in message.turns]
        for end in message.ends:
            heapq.heappush(self._free_tables, self._matches.pop(end.match)[0])
        self._asked += asked
        if asked and not self.pipes.writing.is_closing():
            self.pipes.writing.write(b"".join([each.line for each in asked]))

    async def receive(self, timeout_s: float) -> bytes | None:
        if len(self._inbox) == _INBOX_LIMIT and not self.closed.is_set():
            self.pipes.reading.resume_reading()
        return await super().receive(timeout_s)

    def close(self, farewell: Refused | None = None) -> None:
        super().close()
        self.pipes.close()

    def last_output(self) -> str:
        self._note_stray(self._unfinished[:LOG_LIMIT])
        text, self._stray, self._unfinished = self._stray, "", b""
        return text

    def mistaken_answer(self) -> str | None:
        """Say what was wrong with the bot's latest output, if that looks meant as its answer."""
        if ANSWER.match(self._unfinished + b"\n"):
            return "wrote its answer without a newline at the end"
        printed = self._last_stray + self._unfinished[-200:].decode(errors="replace")
        if found := _ALMOST_AN_ANSWER.findall(printed):
            return f"printed {excerpt(found[-1])}, but an answer is a whole line such as {EXAMPLE}"
        return None

    def data_received(self, data: bytes) -> None:
        if self.closed.is_set():
            return
        data = self._unfinished + data
        whole = data.rfind(b"\n") + 1
        self._unfinished = data[whole:]
        if max(data.find(b"\n"), len(self._unfinished)) > wire.MESSAGE_LIMIT:
            self._unfinished = data
            self._break("wrote a line over the limit of 1 MiB")
            return
        reply, read = pb.PlayRequest(), 0
        for answer in ANSWER.finditer(data, 0, whole):
            if not self._asked:
                self._break("answered one turn twice, or without being asked")
                break
            if answer.start() > read or self._stray:
                self._log(data[read : answer.start()], reply)
            reply.moves.append(self._format.move(self._asked.popleft(), answer[1]))
            read, self._last_stray = answer.end(), ""
        if read < whole:
            self._log(data[read:whole], reply)
        if reply.moves or reply.logs:
            self._inbox.append(reply.SerializeToString())
            self._wake()
            if len(self._inbox) == _INBOX_LIMIT and not self.closed.is_set():
                self.pipes.reading.pause_reading()

    def connection_lost(self, error: Exception | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has already closed.
            self.close()

    def _log(self, data: bytes, reply: pb.PlayRequest) -> None:
        """Printed text belongs to the turn that is being answered, or else to the next one."""
        self._note_stray(data)
        if self._asked:
            reply.logs.add(match=self._asked[0].match, turn=self._asked[0].turn, text=self._stray)
            self._stray = ""

    def _note_stray(self, data: bytes) -> None:
        text = self._decoder.decode(data)
        self._last_stray = (self._last_stray + text)[-200:]
        self._stray += text
        if len(self._stray) > 2 * LOG_LIMIT:
            self._stray = self._stray[:LOG_LIMIT] + self._stray[-LOG_LIMIT:]

    def _break(self, breach: str) -> None:
        self.breach = breach
        self.close()
