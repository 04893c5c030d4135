"""A Python bot's end of the stream to the referee."""

import gc
import reprlib
import time
import traceback
from collections.abc import Sequence
from typing import Any

from arena.games.contract import IllegalAction
from arena.protocol import wire
from arena.protocol.v1 import referee_pb2 as pb
from arena_sdk._bot import Bot
from arena_sdk._loader import explain
from arena_sdk._output import OUTPUT
from arena_sdk._seat import Seat
from arena_sdk._stream import Stream

# A character takes four bytes at most, and one move's log is capped, so a message stays in bounds.
_HELD_LOG_LIMIT = wire.MESSAGE_LIMIT // 8
_REASON_LIMIT = 300


def serve(bot_class: type[Bot], address: str, token: str) -> None:
    """Play for the referee that launched this process, until it closes the stream."""
    gc.freeze()  # What was loaded stays, so no move should pay for scanning it.
    stream = Stream(address)
    client = Client(bot_class, stream, token)
    for message in stream:
        client.handle(pb.PlayResponse.FromString(message))


class Client:
    """Says hello, and answers the referee's messages with the bot's moves."""

    def __init__(self, bot_class: type[Bot], stream: Stream, token: str) -> None:
        self._bot_class = bot_class
        self._stream = stream
        self._seats: dict[int, Seat] = {}
        tables = min(max(1, bot_class.max_tables), 1 << 16)
        self._reply = pb.PlayRequest(hello=pb.Hello(token=token, tables=tables, confirms_ends=True))
        self._send()

    def handle(self, message: pb.PlayResponse) -> None:
        """Work through a message, sending answers as they gather: the referee times the gaps."""
        for start in message.starts:
            self._seats[start.match] = Seat(self._bot_class, start)
        work: Sequence[Any] = message.turns or message.ends
        if not work:
            return
        do = self._move if message.turns else self._end
        window_s = wire.flush_window_s(message.turns[0].move_time_s) if message.turns else 0.005
        OUTPUT.holding = len(work) > 1
        left, due = len(work), time.perf_counter() + window_s
        for item in work:
            do(item)
            left -= 1
            if left and (time.perf_counter() > due or self._held_log_size > _HELD_LOG_LIMIT):
                self._send()
                due = time.perf_counter() + window_s
        OUTPUT.holding = False
        self._send()

    def _move(self, turn: pb.Turn) -> None:
        move = self._reply.moves.add(match=turn.match, turn=turn.turn)
        seat = self._seats[turn.match]
        try:
            action = seat.act(turn)
        except BaseException as error:
            self._report(error)
            move.error.kind = pb.ERROR_KIND_CRASH
            move.error.reason = _reason(error)[:_REASON_LIMIT]
        else:
            try:
                move.action = seat.encode(action)
            except IllegalAction as error:
                move.error.kind = pb.ERROR_KIND_ILLEGAL
                move.error.reason = str(error)[:_REASON_LIMIT]
        self._keep_log(turn.match, turn.turn)

    def _end(self, end: pb.MatchEnd) -> None:
        try:
            self._seats.pop(end.match).end(end)
        except BaseException as error:
            self._report(error)
        self._reply.ended.append(end.match)
        self._keep_log(end.match, 0)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):
            raise error
        if isinstance(error, MemoryError) and len(self._seats) > 1:
            raise error  # The other matches may be to blame. Dying has each played again alone.
        OUTPUT.write(f"{explain(error).rstrip()}\n".encode(errors="backslashreplace"))

    def _keep_log(self, match: int, turn: int) -> None:
        if text := OUTPUT.take():
            self._reply.logs.add(match=match, turn=turn, text=text)
            self._held_log_size += len(text)

    def _send(self) -> None:
        self._stream.send(self._reply.SerializeToString())
        self._reply, self._held_log_size = pb.PlayRequest(), 0


def _reason(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"called sys.exit({'' if error.code is None else reprlib.repr(error.code)})"
    summary = traceback.format_exception_only(type(error), error)
    line = next(line for line in summary if not line.startswith(" "))
    return f"raised {line.strip()}".encode(errors="backslashreplace").decode()
