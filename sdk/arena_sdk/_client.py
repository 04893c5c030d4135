"""A Python bot's answers to the referee's messages."""

import gc
import reprlib
import time
import traceback
from collections.abc import Callable, Sequence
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


class Responder:
    """Turns whatever a bot does into an answer. What it prints is left in OUTPUT."""

    def __init__(self, bot_class: type[Bot]) -> None:
        self._bot_class = bot_class
        self._seats: dict[int, Seat] = {}

    def start(self, start: pb.MatchStart) -> None:
        self._seats[start.match] = Seat(self._bot_class, start)

    def move(self, turn: pb.Turn, build: Callable[..., pb.Move] = pb.Move) -> pb.Move:
        match = turn.match
        seat = self._seats[match]
        try:
            action = seat.act(turn)
        except BaseException as error:
            self._report(error)
            failure = pb.Error(kind=pb.ERROR_KIND_CRASH, reason=_reason(error)[:_REASON_LIMIT])
        else:
            try:
                return build(match=match, turn=turn.turn, action=seat.encode(action))
            except IllegalAction as error:
                failure = pb.Error(kind=pb.ERROR_KIND_ILLEGAL, reason=str(error)[:_REASON_LIMIT])
        return build(match=match, turn=turn.turn, error=failure)

    def end(self, end: pb.MatchEnd) -> None:
        try:
            self._seats.pop(end.match).end(end)
        except BaseException as error:
            self._report(error)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, KeyboardInterrupt):
            raise error
        if isinstance(error, MemoryError) and len(self._seats) > 1:
            raise error  # The other matches may be to blame. Dying has each played again alone.
        OUTPUT.write(f"{explain(error).rstrip()}\n".encode(errors="backslashreplace"))


class Client:
    """Says hello on a stream, and answers each message that it is handed."""

    def __init__(self, bot_class: type[Bot], stream: Stream, token: str) -> None:
        self._bot = Responder(bot_class)
        self._stream = stream
        tables = min(max(1, bot_class.max_tables), 1 << 16)
        self._reply = pb.PlayRequest(hello=pb.Hello(token=token, tables=tables, confirms_ends=True))
        self._send()

    def handle(self, message: pb.PlayResponse) -> None:
        """Work through a message, sending answers as they gather: the referee times the gaps."""
        for start in message.starts:
            self._bot.start(start)
        work: Sequence[Any] = message.turns[:] or message.ends[:]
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
        self._bot.move(turn, self._reply.moves.add)
        if text := OUTPUT.take():
            self._keep_log(turn.match, turn.turn, text)

    def _end(self, end: pb.MatchEnd) -> None:
        self._bot.end(end)
        self._reply.ended.append(end.match)
        if text := OUTPUT.take():
            self._keep_log(end.match, 0, text)

    def _keep_log(self, match: int, turn: int, text: str) -> None:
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
