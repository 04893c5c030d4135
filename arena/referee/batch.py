"""Playing many matches at once, in lockstep.

One process runs at a time: the one with the most turns waiting, until it has answered them all.
That makes batches large, and leaves a bot the core to itself while it is on the clock.

When a process breaks down with several matches open, nobody can tell which was to blame. They go
on one at a time in a fresh process, and each that fails again takes the fault. If none does,
the one that had waited longest takes it, so that crashing never buys a second try.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.protocol.record import FaultKind, MatchRecord
from arena.referee.roster import Roster, Slot
from arena.referee.session import Answer, Breakdown, Player
from arena.referee.table import Chair, Table


class Fixture(NamedTuple):
    """A match to be played."""

    slots: tuple[Slot, ...]
    deal: Callable[[], Table]
    deliver: Callable[[MatchRecord], None]


@dataclass
class _Inquiry:
    """A breakdown whose blame is not yet settled."""

    breakdown: Breakdown
    others: list[Chair]

    @property
    def others_are_done(self) -> bool:
        return all(other.table.settled or other.fault for other in self.others)


@dataclass(eq=False)
class _Desk:
    """A process, and what is waiting for it."""

    slot: Slot
    player: Player
    turns: list[Chair] = field(default_factory=list)
    ends: list[Chair] = field(default_factory=list)


class Rotation:
    """Plays a set of matches, no two of which share both a deal and a slot."""

    def __init__(self, roster: Roster, fixtures: Iterable[Fixture]) -> None:
        self._roster = roster
        self._unplayed = deque(fixtures)
        self._wanted = {slot for fixture in self._unplayed for slot in fixture.slots}
        self._open: dict[Table, Fixture] = {}
        self._suspended: dict[Table, None] = {}
        self._desks: dict[Slot, _Desk] = {}
        self._desk_of: dict[Chair, _Desk] = {}
        self._suspects: dict[Chair, _Inquiry] = {}
        self._may_seat = True

    async def play(self) -> None:
        while self._unplayed or self._open:
            if self._may_seat:
                await self._seat_what_fits()
            desks = self._desks.values()
            busiest = max(desks, key=lambda desk: len(desk.turns), default=None)
            idle = busiest is None or not busiest.turns
            # Ends are gathered too, but not for so long that many tables stand empty.
            if ending := [d for d in desks if d.ends and (idle or self._many_ends(d))]:
                await self._dismiss(ending[0])
            elif busiest and not idle:
                await self._ask(busiest)
            elif self._suspended:
                await self._break_deadlock()

    @staticmethod
    def _many_ends(desk: _Desk) -> bool:
        return 4 * len(desk.ends) >= len(desk.player.ids)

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
            self._roster.has_room(slot, alone=True) for _, slot in self._empty_chairs(table)
        )

    def _awaits_verdicts(self, table: Table) -> bool:
        inquiries = (self._suspects.get(chair) for chair, _ in self._empty_chairs(table))
        return any(inquiry and not inquiry.others_are_done for inquiry in inquiries)

    async def _break_deadlock(self) -> None:
        """The suspended matches all wait for one another, so one takes the processes it needs.

        It must have them to itself, or two matches could take turns at breaking them for ever.
        """
        table = min(self._suspended, key=self._awaits_verdicts)
        for _, slot in self._empty_chairs(table):
            if not self._roster.has_room(slot, alone=True):
                self._clear(self._desks[slot])
        await self._seat(table)

    def _empty_chairs(self, table: Table) -> list[tuple[Chair, Slot]]:
        seats = zip(table.chairs, self._open[table].slots, strict=True)
        return [(c, slot) for c, slot in seats if c not in self._desk_of and not c.fault]

    async def _seat(self, table: Table) -> None:
        """Find a process for each empty chair, and get the match going."""
        self._suspended.pop(table, None)
        for chair, slot in self._empty_chairs(table):
            try:
                player = await self._roster.player(slot, self._wanted)
            except Breakdown as no_show:
                self._blame(chair, no_show)
                continue
            if slot not in self._desks or self._desks[slot].player is not player:
                self._desks[slot] = _Desk(slot, player)
            self._desk_of[chair] = self._desks[slot]
            player.sit(chair)
            if chair.answered:
                try:
                    await player.catch_up(chair)
                except Breakdown as breakdown:
                    self._blame(chair, breakdown)
                    self._clear(self._desks[slot])
        self._advance(table)

    async def _ask(self, desk: _Desk) -> None:
        pace = self._roster.pace(desk.slot.bot)
        count = 1 if pace.slow else len(desk.turns)
        asked, desk.turns = desk.turns[:count], desk.turns[count:]
        answers: list[Answer] = []
        strays: list[tuple[Chair, int]] = []
        try:
            await desk.player.ask(asked, answers, strays)
        except Breakdown as breakdown:
            self._take(answers, strays)
            answered = {answer.chair for answer in answers}
            self._recover(desk, breakdown, [chair for chair in asked if chair not in answered])
            return
        self._take(answers, strays)
        pace.note(len(answers), sum(answer.time_s for answer in answers))
        if pace.may_grow and self._unplayed and len(desk.player.ids) >= pace.tables:
            pace.grow(desk.player.has_memory_to_spare(self._roster.setup.limits.memory_bytes))
            self._may_seat = True

    def _take(self, answers: list[Answer], strays: list[tuple[Chair, int]]) -> None:
        for chair, move, time_s in answers:
            if self._suspects and move.HasField("action") and self._stands_guilty(chair):
                continue
            chair.answer(move, time_s)
        tables = [answer.chair.table for answer in answers]
        for chair, turn in strays:
            if chair.table not in tables and not chair.table.settled and not chair.fault:
                self._withdraw_question(chair.table)
                tables.append(chair.table)
            chair.forfeit(FaultKind.ILLEGAL, f"answered turn {turn} twice, or without being asked")
        for table in tables:
            self._advance(table)

    def _stands_guilty(self, chair: Chair) -> bool:
        """Settle the inquiry into a chair that has now answered the turn that it broke down on."""
        inquiry = self._suspects.pop(chair, None)
        if inquiry is None or any(other.fault for other in inquiry.others):
            return False
        breakdown = inquiry.breakdown
        chair.charge(breakdown.time_s)
        chair.log(breakdown.output)
        chair.forfeit(
            breakdown.kind,
            f"{breakdown.reason}, with {len(inquiry.others) + 1} matches open; none failed when "
            "played alone, so this one, which had waited longest, takes the fault",
        )
        return True

    async def _dismiss(self, desk: _Desk) -> None:
        ended, desk.ends = desk.ends, []
        try:
            await desk.player.dismiss(ended)
        except Breakdown as breakdown:
            ended[0].log(f"{breakdown.output}\n[After the match, it {breakdown.reason}.]\n")
            self._clear(desk)
            return
        for chair in ended:
            del self._desk_of[chair]
            self._deliver_if_done(chair.table)
        self._may_seat = True

    def _recover(self, desk: _Desk, breakdown: Breakdown, unanswered: list[Chair]) -> None:
        playing = [c for c in desk.player.ids if not c.fault and not c.table.settled]
        suspect = next((chair for chair in unanswered if chair in playing), None)
        if suspect and len(playing) == 1:
            suspect.charge(breakdown.time_s)
            self._blame(suspect, breakdown)
            self._advance(suspect.table)
        elif suspect:
            playing.remove(suspect)
            self._suspects[suspect] = _Inquiry(breakdown, playing)
        self._clear(desk)

    def _blame(self, chair: Chair, breakdown: Breakdown) -> None:
        chair.log(breakdown.output)
        chair.forfeit(breakdown.kind, breakdown.reason)

    def _clear(self, desk: _Desk) -> None:
        """End the process of a bot that has broken down, and suspend the matches that need it."""
        self._roster.drop(desk.slot)
        self._roster.pace(desk.slot.bot).note_breakdown()
        del self._desks[desk.slot]
        self._may_seat = True
        for chair in desk.player.ids:
            del self._desk_of[chair]
            table = chair.table
            if table.settled:
                self._deliver_if_done(table)
            elif not chair.fault:
                self._withdraw_question(table)
                self._suspended[table] = None

    def _withdraw_question(self, table: Table) -> None:
        chair = table.chairs[table.match.state.to_move]
        if (desk := self._desk_of.get(chair)) and chair in desk.turns:
            desk.turns.remove(chair)

    def _advance(self, table: Table) -> None:
        """Queue the table's next question, or its ends."""
        if table in self._suspended:
            return
        if chair := table.advance():
            self._desk_of[chair].turns.append(chair)
            return
        for chair in table.chairs:
            if desk := self._desk_of.get(chair):
                desk.ends.append(chair)
        self._deliver_if_done(table)

    def _deliver_if_done(self, table: Table) -> None:
        if not any(chair in self._desk_of for chair in table.chairs):
            self._open.pop(table).deliver(table.record())
            table.chairs.clear()  # They point back at it, and a cycle is freed only much later.
            self._may_seat = True
