"""A Python bot's end of the stream to the referee."""

import gc
import time
from collections.abc import Sequence
from typing import Any

from arena.protocol import wire
from arena.protocol.v1 import referee_pb2 as pb
from arena_sdk._bot import Bot
from arena_sdk._output import OUTPUT
from arena_sdk._responder import Responder
from arena_sdk._stream import Stream

# A character takes four bytes at most, and one move's log is capped, so a message stays in bounds.
_HELD_TEXT_LIMIT = wire.MESSAGE_LIMIT // 8


def serve(bot_class: type[Bot], address: str, token: str) -> None:
    """Play for the referee that launched this process, until it closes the stream."""
    gc.freeze()  # What was loaded stays, so no move should pay for scanning it.
    gc.set_threshold(max(10_000, gc.get_threshold()[0]))
    stream = Stream(address)
    client = Client(bot_class, stream, token)
    for message in stream:
        client.handle(pb.PlayResponse.FromString(message))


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
            if left and (time.perf_counter() > due or self._held_text_size > _HELD_TEXT_LIMIT):
                self._send()
                due = time.perf_counter() + window_s
        OUTPUT.holding = False
        self._send()

    def _move(self, turn: pb.Turn) -> None:
        self._bot.move(turn, self._reply.moves.add)
        if text := OUTPUT.take():
            self._keep_log(turn.match, turn.turn, text)

    def _end(self, end: pb.MatchEnd) -> None:
        if (names := self._bot.end(end)) is not None:
            self._reply.params_read.add(match=end.match, names=names)
            self._held_text_size += sum(map(len, names))
        self._reply.ended.append(end.match)
        if text := OUTPUT.take():
            self._keep_log(end.match, 0, text)

    def _keep_log(self, match: int, turn: int, text: str) -> None:
        self._reply.logs.add(match=match, turn=turn, text=text)
        self._held_text_size += len(text)

    def _send(self) -> None:
        self._stream.send(self._reply.SerializeToString())
        self._reply, self._held_text_size = pb.PlayRequest(), 0
