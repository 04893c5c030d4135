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

    def start(self, start: pb.MatchStart, is_encoded: bool = True) -> None:
        self._seats[start.match] = Seat(self._bot_class, start, None, is_encoded)

    def move(self, turn: pb.Turn, build: Callable[..., pb.Move] = pb.Move) -> pb.Move:
        move = build()  # Setting fields is quicker than passing them.
        move.match, move.turn = turn.match, turn.turn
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
        return move

    def end(self, end: pb.MatchEnd) -> set[str] | None:
        """Return the names of the parameters that the bot looked for, if it was given any."""
        seat = self._seats.pop(end.match)
        try:
            seat.end(end)
        except BaseException as error:
            self._report(error)
        return seat.params_read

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
