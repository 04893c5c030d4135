"""The knockout: the best of each table go through until one table is left."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from arena.tournament.schedules.rounds import (
    BracketRound,
    Finisher,
    History,
    Pod,
    Schedule,
    shares,
    snake,
)
from arena.tournament.schedules.scores import Scores

TIE_BREAK = "the share of rival seats beaten, then the rate of outright wins, then the higher seed"


class _Stage(NamedTuple):
    byes: int
    tables: int
    advancing: int
    """From each table."""


class Knockout(Schedule):
    name = "knockout"
    needs_results = True

    @property
    def total_rounds(self) -> int:
        return len(self._stages)

    def champion(self, history: History) -> int | None:
        return self._field(history)[0] if len(history) == self.total_rounds else None

    def bracket(self, history: History) -> list[BracketRound]:
        return [
            BracketRound(
                self.title(round.number),
                tuple(self._finishers(table, scores, stage.advancing) for table in round.pods),
                round.byes,
            )
            for (round, scores), stage in zip(history, self._stages, strict=False)
        ]

    def title(self, round_number: int) -> str:
        names = {1: "Final", 2: "Semi-finals", 3: "Quarter-finals"}
        left = self.total_rounds - round_number
        halving = self._stages[round_number].tables == 2 ** (left - 1)
        return names[left] if halving and left in names else super().title(round_number)

    @functools.cached_property
    def _stages(self) -> list[_Stage]:
        """The shape of the bracket, which no result changes."""
        stages = []
        alive = len(self.entrants)
        while alive > self.players:
            # At two seats, byes for the top seeds bring the field down to a power of two.
            byes = 2 ** (alive - 1).bit_length() - alive if self.players == 2 else 0
            tables = -(-(alive - byes) // self.players)
            advancing = min(self.players // 2, (alive - byes) // tables - 1)
            stages.append(_Stage(byes, tables, advancing))
            alive = byes + tables * advancing
        return [*stages, _Stage(byes=0, tables=1, advancing=1)]

    @functools.cached_property
    def _seeds(self) -> dict[int, int]:
        return {entrant: seed for seed, entrant in enumerate(self.entrants, start=1)}

    def _fewest_blocks(self) -> int:
        return sum(stage.tables for stage in self._stages)

    def _draw(self, history: History) -> list[Pod]:
        stage = self._stages[len(history)]
        tables = snake(self._field(history)[stage.byes :], stage.tables)
        earlier_tables = sum(len(round.pods) for round, _ in history)
        blocks = shares(self.total_blocks, self._fewest_blocks())[earlier_tables:]
        return list(map(Pod, tables, blocks))

    def _field(self, history: History) -> Sequence[int]:
        """Byes, then table winners, then runners-up: a winner inherits its table's seeding."""
        if not history:
            return self.entrants
        last = self.bracket(history)[-1]
        by_place = (row for rows in zip(*last.tables, strict=False) for row in rows)
        return [*last.byes, *(row.entrant for row in by_place if row.advances)]

    def _finishers(self, table: Pod, scores: Scores, advancing: int) -> tuple[Finisher, ...]:
        order = sorted(
            table.entrants, key=lambda e: (-scores.share(e), -scores.win_rate(e), self._seeds[e])
        )
        last_in, first_out = (scores.share(e) for e in order[advancing - 1 : advancing + 1])
        return tuple(
            Finisher(
                entrant,
                self._seeds[entrant],
                float(scores.share(entrant)),
                advances=place < advancing,
                by_tie_break=last_in == first_out == scores.share(entrant),
            )
            for place, entrant in enumerate(order)
        )
