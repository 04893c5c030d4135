"""One match under the clock: its seats' banks, faults and logs, and in the end its record."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from arena.games.chance import Chance
from arena.games.contract import IllegalAction
from arena.games.match import Match
from arena.protocol.codec import Malformed, codec_for
from arena.protocol.feed import Feed
from arena.protocol.logs import CappedLog
from arena.protocol.record import Fault, FaultKind, MatchRecord, SeatRecord, pack_replay
from arena.protocol.settings import Scalar, may_be_listed
from arena.protocol.v1 import referee_pb2 as pb
from arena.referee.job import Setup
from arena.text import printable, seconds

_REASON_LIMIT = 400


class SeatState:
    """One seat at a table."""

    def __init__(self, table: "Table", number: int, params: Mapping[str, Scalar]) -> None:
        self.table = table
        self.number = number
        self.params = params
        self.bank_s = table.setup.clock.bank_s
        self._move_time_s = table.setup.clock.move_time_s
        self.fault: Fault | None = None
        self.answered = 0
        self.house_move: Callable[[], None] | None = None
        """Plays the move, for a seat that the referee's own process has taken."""
        self.times_s: list[float] = []
        self._question: pb.Turn | None = None
        self._log = CappedLog()
        self._params_read: frozenset[str] | None = None

    @property
    def allowed_s(self) -> float:
        return self._move_time_s + self.bank_s

    def start(self) -> pb.MatchStart:
        return self.table.feed.start(self.number, self.params)

    def ask(self, match: int = 0, build: Callable[..., pb.Turn] = pb.Turn) -> pb.Turn:
        """Build the turn that this seat must answer now; the same one until it is answered."""
        if self._question is not None:
            (turn := build()).CopyFrom(self._question)
            turn.match = match
            return turn
        table = self.table
        self._question = table.feed.turn(table.legal, self._move_time_s, self.bank_s, match, build)
        return self._question

    def earlier_questions(self) -> list[pb.Turn]:
        """The turns already answered, built again for a process that takes over this seat."""
        table = self.table
        feed = Feed(Match(table.setup.game, Chance(table.seed)), table.seed)
        turns = [self._clocked(turn) for _, turn in feed.retell(table.match.actions, self.number)]
        return turns[: self.answered]

    def end(self) -> pb.MatchEnd:
        fault = f"{self.fault.kind}: {self.fault.reason}" if self.fault else ""
        return self.table.feed.end(self.number, fault)

    def answer(self, move: pb.Move, time_s: float) -> None:
        """Charge for the answer to the question, then play it or forfeit."""
        asked, allowed_s = self.answered + 1, self._move_time_s + self.bank_s
        self.charge(time_s)
        if time_s > allowed_s:
            self.forfeit(FaultKind.TIMEOUT, f"took {seconds(time_s)}, {allowance(allowed_s)}")
        elif move.turn != asked:
            self.forfeit(FaultKind.ILLEGAL, f"answered turn {move.turn} when asked turn {asked}")
        elif (action := move.action) or move.HasField("action"):
            self._play(action)
        else:
            self.forfeit(*refusal(move))

    def charge(self, time_s: float) -> None:
        self._question = None
        self.times_s.append(time_s)
        self.table.times_s[len(self.table.match.actions) + 1] = time_s
        if (overrun_s := time_s - self._move_time_s) > 0:
            self.bank_s = max(0.0, self.bank_s - overrun_s)

    def forfeit(self, kind: FaultKind, reason: str) -> None:
        """Give up the seat, unless it is already given up or the result is already settled."""
        if self.fault is None and not self.table.settled:
            line = printable(" ".join(reason[:_REASON_LIMIT].split()))
            self.fault = Fault(kind, self.table.move, line)
            self.table.match.forfeited.add(self.number)
            self._question = None

    def keep_log_of(self, characters: int) -> None:
        """Set the size of a log that has not begun."""
        self._log = CappedLog(characters)

    def take_log(self) -> str:
        """Return the log so far, and begin another."""
        log, self._log = self._log, CappedLog()
        return "".join(entry.text for entry in log.entries())

    def log(self, text: str) -> None:
        self._log.write(self.table.move, printable(text))

    def note_params_read(self, names: Iterable[str]) -> None:
        """Take the bot's word, given once the match is over, for what it looked for."""
        if self.params and self.table.settled and not self.fault:
            read: set[str] = set()
            for name in sorted(names, key=self.params.__contains__):  # These take no other's room.
                if may_be_listed(name, self.params, read):
                    read.add(name)
            self._params_read = frozenset(read)

    def record(self, place: int, score: float) -> SeatRecord:
        times_s, log = self.times_s, tuple(self._log.entries())
        timing = len(times_s), sum(times_s), max(times_s, default=0.0)
        return SeatRecord(place, score, *timing, self.fault, log, self._params_read)

    def _play(self, data: bytes) -> None:
        try:
            self.table.match.play(self.table.codec.decode_action(data))
        except Malformed as error:
            self.forfeit(FaultKind.ILLEGAL, f"sent bytes that are not an action: {error}")
        except IllegalAction as error:
            self.forfeit(FaultKind.ILLEGAL, str(error))
        else:
            self.answered += 1

    def _clocked(self, turn: pb.Turn) -> pb.Turn:
        turn.move_time_s, turn.bank_s = self._move_time_s, self.bank_s
        return turn


class Table:
    """A match and its seats. It knows nothing of processes or streams."""

    def __init__(self, setup: Setup, seed: bytes, params: Sequence[Mapping[str, Scalar]]) -> None:
        self.setup = setup
        self.seed = seed
        self.match = Match(setup.game, Chance(seed))
        self.feed = Feed(self.match, seed)
        self.codec = codec_for(type(setup.game))
        self.seats = [SeatState(self, number, each) for number, each in enumerate(params)]
        self.legal: Sequence[Any] = ()
        self.settled = False
        self.times_s: dict[int, float] = {}

    @property
    def move(self) -> int:
        """The number of the move about to be made."""
        return len(self.match.actions) + 1

    def advance(self) -> SeatState | None:
        """Return the seat to ask next, or None when that settles the match."""
        while (legal := self.match.next_question()) is not None:
            self.legal = legal
            seat = self.seats[self.match.state.to_move]
            if seat.house_move is None:
                return seat
            seat.house_move()
        self.settled = True
        return None

    def record(self) -> MatchRecord:
        actions, result = self.match.actions, self.match.result()
        times_s = [self.times_s.get(move, 0.0) for move in range(1, self.move)]
        seats = tuple(map(SeatState.record, self.seats, result.places, result.scores))
        replay = pack_replay(self.setup.game, actions, times_s)
        return MatchRecord(self.seed, len(actions), replay, seats)


def refusal(move: pb.Move) -> tuple[FaultKind, str]:
    """The fault for a move that holds no action."""
    if not move.HasField("error"):
        return FaultKind.ILLEGAL, "sent a move with neither an action nor an error"
    kind = FaultKind.ILLEGAL if move.error.kind == pb.ERROR_KIND_ILLEGAL else FaultKind.CRASH
    return kind, move.error.reason or "reported an error"


def allowance(allowed_s: float) -> str:
    return f"with {seconds(allowed_s)} allowed (move time plus bank)"
