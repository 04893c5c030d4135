"""A Python bot's answers to the referee's messages, wherever those come from."""

import reprlib
import traceback
from collections.abc import Callable

from arena.games.contract import IllegalAction
from arena.protocol.v1 import referee_pb2 as pb
from arena_sdk._bot import Bot
from arena_sdk._loader import explain
from arena_sdk._output import OUTPUT
from arena_sdk._seat import Seat

_REASON_LIMIT = 300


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


def _reason(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"called sys.exit({'' if error.code is None else reprlib.repr(error.code)})"
    summary = traceback.format_exception_only(type(error), error)
    line = next(line for line in summary if not line.startswith(" "))
    return f"raised {line.strip()}".encode(errors="backslashreplace").decode()
