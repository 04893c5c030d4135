"""Playing many matches at once, in lockstep.

One process runs at a time: the one with the most turns waiting, until it has answered them all.
That makes batches large, and leaves a bot the core to itself while it is on the clock.
Prompt bots only wait, so they are asked last, and all together.

When a process breaks down with several matches open, nobody can tell which was to blame. They go
on one at a time in a fresh process, and each that fails again takes the fault. If none does,
the one that had waited longest takes it, so that crashing never buys a second try.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.protocol.record import FaultKind, MatchRecord
from arena.referee.prompt_session import PromptSession, together
from arena.referee.roster import Roster, Session, Slot
from arena.referee.session import Answer, BotFailure, BotSession
from arena.referee.table import SeatState, Table

_NOT_ASKED = "was not waited for, since it has run out of time in every match so far"


class Fixture(NamedTuple):
    """A match to be played."""

    slots: tuple[Slot, ...]
    deal: Callable[[], Table]
    deliver: Callable[[MatchRecord], None]


@dataclass
class _Inquiry:
    """A failure whose blame is not yet settled."""

    failure: BotFailure
    others: list[SeatState]

    @property
    def others_are_done(self) -> bool:
        return all(other.table.settled or other.fault for other in self.others)


@dataclass(eq=False)
class _ProcessQueue:
    """A process, and what is waiting for it."""

    slot: Slot
    session: Session
    turns: list[SeatState] = field(default_factory=list)
    ends: list[SeatState] = field(default_factory=list)


class MatchBatch:
    """Plays a set of matches, no two of which share both a deal and a slot."""

    def __init__(self, roster: Roster, fixtures: Iterable[Fixture]) -> None:
        self._roster = roster
        self._unplayed = deque(fixtures)
        self._wanted = {slot for fixture in self._unplayed for slot in fixture.slots}
        self._open: dict[Table, Fixture] = {}
        self._suspended: dict[Table, None] = {}
        self._queues: dict[Slot, _ProcessQueue] = {}
        self._queue_of: dict[SeatState, _ProcessQueue] = {}
        self._suspects: dict[SeatState, _Inquiry] = {}
        self._may_seat = True

    async def play(self) -> None:
        while self._unplayed or self._open:
            if self._may_seat:
                await self._seat_what_fits()
            queues = self._queues.values()
            running = [queue for queue in queues if not isinstance(queue.session, PromptSession)]
            busiest = max(running, key=lambda queue: len(queue.turns), default=None)
            idle = busiest is None or not busiest.turns
            # Ends are gathered too, but not for so long that many tables stand empty.
            if ending := [d for d in queues if d.ends and (idle or self._many_ends(d))]:
                await self._dismiss(ending[0])
            elif busiest and not idle:
                await self._ask(busiest)
            elif prompts := [queue for queue in queues if queue.turns]:
                await together(map(self._ask_the_model, prompts))
            elif self._suspended:
                await self._break_deadlock()

    @staticmethod
    def _many_ends(queue: _ProcessQueue) -> bool:
        return 4 * len(queue.ends) >= len(queue.session.ids)

    async def _seat_what_fits(self) -> None:
        self._may_seat = False
        for table in list(self._suspended):
            if table in self._suspended and self._can_go_on(table):
                await self._seat(table)
        if self._suspended:
            return
        has_room = self._roster.has_room
        for _ in range(len(self._unplayed)):
            fixture = self._unplayed.popleft()
            if all(map(has_room, fixture.slots)):
                table = fixture.deal()
                self._open[table] = fixture
                await self._seat(table)
            else:
                self._unplayed.append(fixture)

    def _can_go_on(self, table: Table) -> bool:
        return not self._awaits_verdicts(table) and all(
            self._roster.has_room(slot, alone=True) for _, slot in self._empty_seats(table)
        )

    def _awaits_verdicts(self, table: Table) -> bool:
        inquiries = (self._suspects.get(seat) for seat, _ in self._empty_seats(table))
        return any(inquiry and not inquiry.others_are_done for inquiry in inquiries)

    async def _break_deadlock(self) -> None:
        """The suspended matches all wait for one another, so one takes the processes it needs.

        It must have them to itself, or two matches could take turns at breaking them for ever.
        """
        table = min(self._suspended, key=self._awaits_verdicts)
        for _, slot in self._empty_seats(table):
            if not self._roster.has_room(slot, alone=True):
                self._clear(self._queues[slot])
        await self._seat(table)

    def _empty_seats(self, table: Table) -> list[tuple[SeatState, Slot]]:
        pairs = zip(table.seats, self._open[table].slots, strict=True)
        return [
            (seat, slot)
            for seat, slot in pairs
            if not (seat in self._queue_of or seat.fault or seat.house_move)
        ]

    async def _seat(self, table: Table) -> None:
        """Find a process for each empty seat, and get the match going."""
        self._suspended.pop(table, None)
        for seat, slot in self._empty_seats(table):
            digest = self._roster.digest(slot.bot)
            if digest and self._roster.hangs.is_hopeless(digest, seat.params):
                self._suspects.pop(seat, None)
                seat.forfeit(FaultKind.TIMEOUT, _NOT_ASKED)
                continue
            try:
                session = await self._roster.session(slot, self._wanted)
            except BotFailure as no_show:
                self._blame(seat, no_show)
                continue
            if slot not in self._queues or self._queues[slot].session is not session:
                self._queues[slot] = _ProcessQueue(slot, session)
            self._queue_of[seat] = self._queues[slot]
            session.sit(seat)
            if seat.answered:
                try:
                    await session.catch_up(seat)
                except BotFailure as failure:
                    self._blame(seat, failure)
                    self._clear(self._queues[slot])
        self._advance(table)

    async def _ask_the_model(self, queue: _ProcessQueue) -> None:
        asked, queue.turns = queue.turns, []
        answers: list[Answer] = []
        await queue.session.ask(asked, answers, [])
        self._take(answers, [])

    async def _ask(self, queue: _ProcessQueue) -> None:
        assert isinstance(queue.session, BotSession)
        pace = self._roster.pace(queue.slot.bot)
        count = 1 if pace.slow else len(queue.turns)
        asked, queue.turns = queue.turns[:count], queue.turns[count:]
        answers: list[Answer] = []
        unsolicited: list[tuple[SeatState, int]] = []
        try:
            await queue.session.ask(asked, answers, unsolicited)
        except BotFailure as failure:
            self._take(answers, unsolicited)
            answered = {seat for seat, _, _ in answers}
            self._recover(queue, failure, [seat for seat in asked if seat not in answered])
            return
        self._take(answers, unsolicited)
        pace.note(len(answers), spent_s := sum([time_s for _, _, time_s in answers]))
        self._roster.lags.note(queue.slot.bot, len(answers), spent_s)
        if pace.may_grow and self._unplayed and len(queue.session.ids) >= pace.tables:
            pace.grow(queue.session.has_memory_to_spare(self._roster.setup.limits.memory_bytes))
            self._may_seat = True

    def _take(self, answers: list[Answer], unsolicited: list[tuple[SeatState, int]]) -> None:
        for seat, move, time_s in answers:
            if self._suspects and move.HasField("action") and self._stands_guilty(seat):
                continue
            seat.answer(move, time_s)
        tables = [seat.table for seat, _, _ in answers]
        for seat, turn in unsolicited:
            if seat.table not in tables and not seat.table.settled and not seat.fault:
                self._withdraw_question(seat.table)
                tables.append(seat.table)
            seat.forfeit(FaultKind.ILLEGAL, f"answered turn {turn} twice, or without being asked")
        for table in tables:
            self._advance(table)

    def _stands_guilty(self, seat: SeatState) -> bool:
        """Settle the inquiry into a seat that has now answered the turn that it broke down on."""
        inquiry = self._suspects.pop(seat, None)
        if inquiry is None or any(other.fault for other in inquiry.others):
            return False
        failure = inquiry.failure
        seat.charge(failure.time_s)
        seat.log(failure.output)
        seat.forfeit(
            failure.kind,
            f"{failure.reason}, with {len(inquiry.others) + 1} matches open; none failed when "
            "played alone, so this one, which had waited longest, takes the fault",
        )
        return True

    async def _dismiss(self, queue: _ProcessQueue) -> None:
        ended, queue.ends = queue.ends, []
        try:
            await queue.session.dismiss(ended)
        except BotFailure as failure:
            ended[0].log(f"{failure.output}\n[After the match, it {failure.reason}.]\n")
            self._clear(queue)
            return
        for seat in ended:
            del self._queue_of[seat]
            self._deliver_if_done(seat.table)
        self._may_seat = True

    def _recover(
        self, queue: _ProcessQueue, failure: BotFailure, unanswered: list[SeatState]
    ) -> None:
        playing = [c for c in queue.session.ids if not c.fault and not c.table.settled]
        suspect = next((seat for seat in unanswered if seat in playing), None)
        if suspect and len(playing) == 1:
            suspect.charge(failure.time_s)
            self._blame(suspect, failure)
            self._advance(suspect.table)
        elif suspect:
            playing.remove(suspect)
            self._suspects[suspect] = _Inquiry(failure, playing)
        self._clear(queue)

    def _blame(self, seat: SeatState, failure: BotFailure) -> None:
        seat.log(failure.output)
        seat.forfeit(failure.kind, failure.reason)

    def _clear(self, queue: _ProcessQueue) -> None:
        """End the process of a bot that has broken down, and suspend the matches that need it."""
        self._roster.drop(queue.slot)
        self._roster.pace(queue.slot.bot).note_failure()
        del self._queues[queue.slot]
        self._may_seat = True
        for seat in queue.session.ids:
            del self._queue_of[seat]
            table = seat.table
            if table.settled:
                self._deliver_if_done(table)
            elif not seat.fault:
                self._withdraw_question(table)
                self._suspended[table] = None

    def _withdraw_question(self, table: Table) -> None:
        seat = table.seats[table.match.state.to_move]
        if (queue := self._queue_of.get(seat)) and seat in queue.turns:
            queue.turns.remove(seat)

    def _advance(self, table: Table) -> None:
        """Queue the table's next question, or its ends."""
        if table in self._suspended:
            return
        if seat := table.advance():
            self._queue_of[seat].turns.append(seat)
            return
        for seat in table.seats:
            if queue := self._queue_of.get(seat):
                queue.ends.append(seat)
        self._deliver_if_done(table)

    def _deliver_if_done(self, table: Table) -> None:
        if not any(seat in self._queue_of for seat in table.seats):
            fixture, record = self._open.pop(table), table.record()
            for slot, seat, result in zip(fixture.slots, table.seats, record.seats, strict=True):
                if digest := self._roster.digest(slot.bot):
                    self._roster.hangs.note(digest, seat.params, result)
            fixture.deliver(record)
            table.seats.clear()  # They point back at it, and a cycle is freed only much later.
            self._may_seat = True
