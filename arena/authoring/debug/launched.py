"""Running a bot that is not Python on a recorded match, started and timed as in a tournament."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from arena.authoring.debug.recording import Recording
from arena.authoring.debug.rerun import Failure, Listener, Rerun
from arena.bots.source.snapshot import Program
from arena.protocol.codec import Malformed
from arena.protocol.record import FaultKind, questions
from arena.referee.job import Setup
from arena.referee.referee import open_roster, run_quickly
from arena.referee.roster import Session
from arena.referee.session import Answer, BotFailure
from arena.referee.table import SeatState, Table, allowance, refusal
from arena.text import seconds


class LaunchedRerun(Rerun):
    def __init__(self, recording: Recording, seat: int, program: Program, setup: Setup) -> None:
        super().__init__(recording, seat, program)
        self._table = Table(setup, recording.record.seed, [self.params] * setup.game.players)

    def run(self, stop_at: int | None, listener: Listener) -> None:
        try:
            run_quickly(self._run(stop_at, listener))
        except Failure as failure:
            self.failure = failure

    async def _run(self, stop_at: int | None, listener: Listener) -> None:
        table, record, told = self._table, self.recording.record, 0
        seat = table.seats[self.seat]
        async with open_roster(table.setup) as roster:
            with _reporting(seat, None, True):
                session = await roster.start(self.program)
            with closing(session):
                session.sit(seat)
                for move, _, state, legal, _ in questions(table.match, self._actions, [self.seat]):
                    if move > min(record.last_move(self.seat), stop_at or move):
                        return
                    table.legal, events, told = legal, state.events(self.seat, told), len(state.log)
                    listener.asking(move, state.view(self.seat), legal, events)
                    with _reporting(seat, move, stop_at in (None, move)):
                        await self._decide(session, seat, move)
                    listener.answered(self.decisions[-1])

    async def _decide(self, session: Session, seat: SeatState, move: int) -> None:
        answers: list[Answer] = []
        await session.ask([seat], answers, [])
        (_, answer, time_s), allowed_s = answers[0], seat.allowed_s
        seat.charge(time_s)
        seat.answered += 1
        if time_s > allowed_s:
            raise BotFailure(FaultKind.TIMEOUT, f"took {seconds(time_s)}, {allowance(allowed_s)}")
        if not answer.HasField("action"):
            raise BotFailure(*refusal(answer))
        try:
            action = seat.table.codec.decode_action(answer.action)
        except Malformed as error:
            raise BotFailure(FaultKind.ILLEGAL, f"sent no action: {error}") from None
        if objection := seat.table.match.state.objection(action):
            raise BotFailure(FaultKind.ILLEGAL, objection)
        self.decisions.append(self._decision(move, action, time_s))


@contextmanager
def _reporting(seat: SeatState, move: int | None, is_shown: bool) -> Iterator[None]:
    """Print what the bot writes meanwhile."""
    try:
        yield
    except BotFailure as failure:
        seat.log(failure.output)
        is_shown = True
        raise Failure(failure.kind, move, failure.reason) from None
    finally:
        if (text := seat.take_log().rstrip()) and is_shown:
            print(text)
