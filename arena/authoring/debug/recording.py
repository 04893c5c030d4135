"""A recorded match as the debugger needs it, and which of its seats is meant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from arena.bots.source.snapshot import Program
from arena.errors import ArenaError, InputError
from arena.games.contract import AnyGame, IllegalAction
from arena.protocol.record import MatchRecord
from arena.protocol.settings import Scalar
from arena.store.matches import WholeMatch
from arena.text import listed


class SeatedBot(NamedTuple):
    """The version of a bot that had a seat."""

    name: str
    digest: str
    params: Mapping[str, Scalar]


@dataclass(frozen=True)
class Recording:
    id: int
    game: AnyGame
    record: MatchRecord
    bots: Sequence[SeatedBot]
    move_time_s: float
    bank_s: float

    @classmethod
    def of(cls, match: WholeMatch) -> Self:
        summary, ladder = match.summary, match.summary.ladder
        bots = [SeatedBot(each.name, each.digest, each.params) for each in summary.versions]
        return cls(summary.id, match.game, match.record, bots, ladder.move_time_s, ladder.bank_s)

    def choose_seat(self, program: Program, seat: int | None, move: int | None) -> int:
        """Check the seat and the move that were asked for, and settle the seat if it is clear."""
        if seat is not None and seat not in range(self.game.players):
            raise InputError(f"Match {self.id} has seats 0 to {self.game.players - 1}, not {seat}.")
        if move is None:
            return self._seat_of(program) if seat is None else seat
        seats = [seat] if seat is not None else self._own_seats(program)
        try:
            asked = self.record.questions(self.game, seats or range(self.game.players))
            moves = {question.move: question.seat for question in asked}
        except IllegalAction as error:
            raise ArenaError(f"Match {self.id} no longer replays: a seat {error}.") from error
        if move in moves:
            return moves[move]
        nearest = sorted(sorted(moves, key=lambda each: abs(each - move))[:3])
        who = f"Seat {listed(seats, 'or')} was not" if seats else "Nobody was"
        advice = f" Try move {listed(nearest, 'or')}." if nearest else ""
        raise InputError(f"{who} asked for move {move} of match {self.id}.{advice}")

    def _own_seats(self, program: Program) -> list[int]:
        seats = list(enumerate(self.bots))
        named = [seat for seat, each in seats if each.name == program.name]
        return named or [seat for seat, each in seats if each.digest == program.snapshot.digest]

    def _seat_of(self, program: Program) -> int:
        """The bot's own seat. Of several or none: the first to fault, or the same version's."""
        seats = self._own_seats(program) or range(self.game.players)
        faults = [(fault.move, seat) for seat in seats if (fault := self.record.seats[seat].fault)]
        if faults:
            return min(faults)[1]
        version = program.snapshot.digest, program.params
        same = [seat for seat in seats if self.bots[seat][1:] == version]
        for candidates in (seats, same):
            if len(candidates) == 1:
                return candidates[0]
        choices = listed((f"{seat} ({self.bots[seat].name})" for seat in seats), "or")
        had = "several seats" if self._own_seats(program) else "no seat"
        raise InputError(f"{program.name} had {had} in match {self.id}. Give --seat: {choices}.")
