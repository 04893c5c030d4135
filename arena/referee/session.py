"""A connected bot, and the timed exchanges with it. A launched bot runs only during these."""

import asyncio
import codecs
import contextlib
import signal
import time
from collections.abc import Callable, Iterator, Sequence

from google.protobuf.message import DecodeError
from grpc import StatusCode

from arena.bots.process.base import BotProcess, describe_exit
from arena.protocol import wire
from arena.protocol.record import FaultKind
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.connection import Connection, Refused
from arena.referee.lines import LineConnection
from arena.referee.stacks import without_our_frames
from arena.referee.stopwatch import TICK_S, Stopwatch
from arena.referee.table import SeatState, allowance, refusal

# How long a dying process gets to leave its last words.
_LAST_WORDS_S = 0.5
_EXIT_WAIT_S = 2.0
_SHUTDOWN_WAIT_S = 2.0
# The second is how a shell or Java exits on that signal.
_TERMINATED = (describe_exit(-signal.SIGTERM), describe_exit(128 + signal.SIGTERM))


class BotFailure(Exception):
    """The process or its stream is beyond use. The reason follows the bot's name."""

    def __init__(self, kind: FaultKind, reason: str, time_s: float = 0.0) -> None:
        super().__init__(reason)
        self.kind = kind
        self.reason = reason
        self.time_s = time_s
        self.output = ""


Answer = tuple[SeatState, pb.Move, float]
"""Who has answered, with what, and the time to charge."""


class BotSession:
    """Holds one seat in each of several matches."""

    def __init__(
        self, connection: Connection, process: BotProcess | None, stopwatch: Stopwatch
    ) -> None:
        self.connection = connection
        self.process = process
        self.ids: dict[SeatState, int] = {}
        """The seats that it holds, with their matches' ids on the wire."""
        self._stopwatch = stopwatch
        self._seats: dict[int, SeatState] = {}
        self._unstarted: set[SeatState] = set()
        self._unsurveyed_s = 0.0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    @property
    def alive(self) -> bool:
        return not (
            self.connection.closed.is_set() or (self.process and self.process.exit_reason())
        )

    def sit(self, seat: SeatState) -> None:
        self.connection.matches_begun += 1
        self.ids[seat] = self.connection.matches_begun
        self._seats[self.ids[seat]] = seat
        self._unstarted.add(seat)

    def close(self) -> None:
        self.connection.close()
        if self.process:
            self.process.kill()

    async def ask(
        self,
        asked: Sequence[SeatState],
        answers: list[Answer],
        unsolicited: list[tuple[SeatState, int]],
    ) -> None:
        """Put each seat's question. The lists fill as far as the bot gets before any BotFailure.

        `unsolicited` gets each move for a match that was not being asked, with its turn's number.
        """
        message = self._message(asked)
        unanswered = {self.ids[seat]: seat for seat in asked}
        add_turn = message.turns.add
        for match, seat in unanswered.items():
            seat.ask(match, add_turn)
        window_s = wire.flush_window_s(asked[0].table.setup.clock.move_time_s)
        with self._running(message, asked[0].log):
            while unanswered:
                reply = await self._reply(lambda: max(c.allowed_s for c in unanswered.values()))
                self._file_logs(reply)
                fresh = []
                for move in reply.moves:
                    if answerer := unanswered.pop(move.match, None):
                        fresh.append((answerer, move))
                    elif move.match in self._seats:
                        unsolicited.append((self._seats[move.match], move.turn))
                    elif not 0 < move.match <= self.connection.matches_begun:
                        answers += _timed(fresh, self._stopwatch.lap(), window_s)
                        reason = f"sent a move for match {move.match}, which it was never in"
                        raise BotFailure(FaultKind.ILLEGAL, reason)
                if fresh:
                    answers += _timed(fresh, self._stopwatch.lap(), window_s)

    async def catch_up(self, seat: SeatState) -> None:
        """Feed it a seat's earlier turns, off the clock. What it answers no longer counts."""
        clock = seat.table.setup.clock
        for turn in seat.earlier_questions():
            message = self._message([seat])
            turn.match = self.ids[seat]
            message.turns.append(turn)
            output: list[str] = []
            with self._running(message, output.append):
                while not (moves := (await self._reply(lambda: clock.longest_move_s)).moves):
                    pass
                self._stopwatch.lap()
            if not moves[0].HasField("action"):
                seat.log("".join(output))
                seat.forfeit(*refusal(moves[0]))
                return

    async def dismiss(self, ended: Sequence[SeatState]) -> None:
        """Tell it how these matches ended, off the clock, and free their seats."""
        message = self._message(ended)
        unconfirmed = {self.ids[seat] for seat in ended}
        for seat in ended:
            message.ends.append(seat.end())
            message.ends[-1].match = self.ids[seat]
        allowed_s = ended[0].table.setup.clock.longest_move_s
        with self._running(message, ended[0].log):
            while unconfirmed and self.connection.hello.confirms_ends:
                reply = await self._reply(lambda: allowed_s)
                self._file_logs(reply)
                for read in reply.params_read:
                    if read.match in unconfirmed:
                        self._seats[read.match].note_params_read(read.names)
                if unconfirmed.intersection(reply.ended):
                    unconfirmed.difference_update(reply.ended)
                    self._stopwatch.lap()
        for seat in ended:
            del self._seats[self.ids.pop(seat)]

    def has_memory_to_spare(self, limit_bytes: int) -> bool:
        """Whether twice as many matches would still leave it well inside its limit."""
        if not self.process or self.process.survey():
            return False
        return self.process.memory_bytes < limit_bytes / 4

    def _survey(self) -> None:
        """Look over its processes, and raise BotFailure if they are past a limit."""
        self._unsurveyed_s = 0.0
        if self.process and (excess := self.process.survey()):
            raise BotFailure(FaultKind.CRASH, excess)

    def _message(self, seats: Sequence[SeatState]) -> pb.PlayResponse:
        """A message that starts whichever of these matches the bot has not heard of."""
        message = pb.PlayResponse()
        for seat in seats if self._unstarted else ():
            if seat in self._unstarted:
                self._unstarted.remove(seat)
                message.starts.append(seat.start())
                message.starts[-1].match = self.ids[seat]
        return message

    @contextlib.contextmanager
    def _running(self, message: pb.PlayResponse, log: Callable[[str], None]) -> Iterator[None]:
        """Let the process run while it deals with a message; its raw output goes to `log`."""
        self.connection.send(message)
        if self.process:
            self.process.resume()
        self._stopwatch.start()
        try:
            yield
        except BotFailure as failure:
            failure.output += self.connection.last_output() + without_our_frames(self._output())
            if not self.process:
                self.connection.close(Refused(f"The bot {failure.reason}.", StatusCode.ABORTED))
            self.close()
            raise
        if self.process:
            self.process.pause()
        if text := self._output():
            matches = len(message.turns) + len(message.ends)
            log(f"[Written during any of {matches} matches:]\n{text}" if matches > 1 else text)

    async def _reply(self, allowed_s: Callable[[], float]) -> pb.PlayRequest:
        """Wait for the next message, keeping an eye on the clock and the limits.

        The clock runs on until the caller laps it, so a stream of idle messages gains nothing.
        """
        while True:
            if self._stopwatch.tick_due() and self._stopwatch.overdue(allowed_s()):
                raise await self._timeout(allowed_s())
            began = time.perf_counter()
            data = await self.connection.receive(TICK_S)
            self._unsurveyed_s += time.perf_counter() - began
            if self._unsurveyed_s >= TICK_S:
                self._survey()
            if data is not None:
                return _parsed(data)
            if self.connection.breach:
                raise BotFailure(FaultKind.ILLEGAL, self.connection.breach)
            if not self.alive:
                raise BotFailure(FaultKind.CRASH, await self._cause_of_death())

    async def _timeout(self, allowed_s: float) -> BotFailure:
        time_s = max(allowed_s, self._stopwatch.lap())
        reason = await self._lost_answer() or f"was still thinking, {allowance(allowed_s)}"
        failure = BotFailure(FaultKind.TIMEOUT, reason, time_s)
        failure.output = await last_words(self.process) if self.process else ""
        return failure

    async def _lost_answer(self) -> str | None:
        """Say why a bot on JSON lines gave no answer, if it is not for thinking too long."""
        lines, process = self.connection, self.process
        if not (isinstance(lines, LineConnection) and process):
            return None
        cpu_s = process.cpu_s()
        await asyncio.sleep(2 * TICK_S)
        if process.cpu_s() - cpu_s > TICK_S / 4:
            return None
        if mistake := lines.mistaken_answer():
            return mistake
        # One that is waiting for its next turn ends as soon as there can be none.
        lines.pipes.close_input()
        deadline = time.perf_counter() + _LAST_WORDS_S
        while not process.exit_reason():
            if time.perf_counter() > deadline:
                return None
            await asyncio.sleep(TICK_S)
        return "waited for its next turn with no answer sent: flush standard output after each one"

    async def _cause_of_death(self) -> str:
        deadline = time.perf_counter() + _EXIT_WAIT_S
        while self.process and time.perf_counter() < deadline:
            if reason := await own_death(self.process):
                return reason
            await asyncio.sleep(TICK_S / 4)
        if isinstance(self.connection, LineConnection):
            return "closed its standard output"
        return "lost its connection, or sent a message far over the limit of 1 MiB"

    def _file_logs(self, reply: pb.PlayRequest) -> None:
        for entry in reply.logs:
            if seat := self._seats.get(entry.match):
                seat.log(entry.text)

    def _output(self) -> str:
        data = self.process.read_output() if self.process else b""
        return self._decoder.decode(data) if data else ""


async def own_death(process: BotProcess) -> str | None:
    """How a process has ended, if it has, once it is clear that Arena is not being stopped too.

    A service manager sends SIGTERM to every process, and the bot's may land before the referee's.
    """
    reason = process.exit_reason()
    if reason in _TERMINATED:
        await asyncio.sleep(_SHUTDOWN_WAIT_S)
    return reason


async def last_words(process: BotProcess) -> str:
    """The output of a process that is about to be killed, with where it is stuck if it can say."""
    output = process.read_output()
    if not process.exit_reason():
        process.request_traceback()
        deadline = time.perf_counter() + _LAST_WORDS_S
        while time.perf_counter() < deadline:
            await asyncio.sleep(TICK_S)
            if stack := process.read_output():
                output += stack
                await asyncio.sleep(TICK_S)
                break
    return without_our_frames((output + process.read_output()).decode(errors="replace"))


def _parsed(data: bytes) -> pb.PlayRequest:
    if len(data) > wire.MESSAGE_LIMIT:
        reason = f"sent a message of {len(data):,} bytes, over the limit of 1 MiB"
        raise BotFailure(FaultKind.ILLEGAL, reason)
    try:
        return pb.PlayRequest.FromString(data)
    except DecodeError:
        raise BotFailure(FaultKind.ILLEGAL, "sent a message that is not a PlayRequest") from None


def _timed(moves: list[tuple[SeatState, pb.Move]], gap_s: float, window_s: float) -> list[Answer]:
    """Share out the time since the last message.

    A bot sends what it has once the window has passed, so all but the last answer fit inside it.
    """
    early = len(moves) - 1
    each_s = min(gap_s / len(moves), window_s / early) if early > 0 else 0.0
    return [
        (seat, move, each_s if index < early else gap_s - each_s * early)
        for index, (seat, move) in enumerate(moves)
    ]
