"""The Swiss system: nobody goes out, and entrants meet those who have done about as well."""

import itertools
from collections import Counter
from fractions import Fraction

from arena.tournament.schedules.rounds import History, Pod, Schedule, SwissStanding, shares, snake


class Swiss(Schedule):
    name = "swiss"
    needs_results = True

    @property
    def total_rounds(self) -> int:
        if len(self.entrants) <= self.players:
            return 1
        wanted = max(3, (len(self.entrants) - 1).bit_length())
        return min(wanted, self.total_blocks // self._table_count)

    def champion(self, history: History) -> int | None:
        return self.standings(history)[0].entrant if len(history) == self.total_rounds else None

    def standings(self, history: History) -> list[SwissStanding]:
        """Rank the entrants by points, then by opposition, then by seed."""
        earned: dict[int, list[Fraction]] = {entrant: [] for entrant in self.entrants}
        for round, scores in history:
            for table in round.pods:
                scored = [scores.share(entrant) for entrant in table.entrants]
                for entrant, own in zip(table.entrants, scored, strict=True):
                    halves = sum((own > other) + (own >= other) for other in scored) - 1
                    earned[entrant].append(Fraction(halves, 2 * (len(scored) - 1)))
        points = {entrant: _mean(each) for entrant, each in earned.items()}
        rows = [
            SwissStanding(entrant, points[entrant], _mean([points[o] for o in met.elements()]))
            for entrant, met in self._meetings(history).items()
        ]
        return sorted(rows, key=lambda row: (-row.points, -row.opposition))

    @property
    def _table_count(self) -> int:
        # No table may hold a lone entrant, which only two seats and an odd field would give.
        return min(-(-len(self.entrants) // self.players), len(self.entrants) // 2)

    def _fewest_blocks(self) -> int:
        return self._table_count

    def _draw(self, history: History) -> list[Pod]:
        ranked = [row.entrant for row in self.standings(history)]
        if len(ranked) > self._table_count * self.players:
            byes = Counter(entrant for round, _ in history for entrant in round.byes)
            ranked.remove(min(reversed(ranked), key=byes.__getitem__))
        tables = self._by_rank(ranked, history) if history else snake(ranked, self._table_count)
        blocks = shares(self.total_blocks, self.total_rounds)[len(history)]
        return list(map(Pod, tables, reversed(shares(blocks, len(tables)))))

    def _by_rank(self, waiting: list[int], history: History) -> list[tuple[int, ...]]:
        """Fill tables from the top, looking a little way down the ranking to avoid rematches."""
        met = self._meetings(history)
        reach = self.players + len(history)
        tables = []
        for size in reversed(shares(len(waiting), self._table_count)):
            table = [waiting.pop(0)]
            nearby = waiting[: size + reach]
            while len(table) < size:
                repeats = [sum(met[entrant][seated] for seated in table) for entrant in nearby]
                table.append(nearby.pop(repeats.index(min(repeats))))
                waiting.remove(table[-1])
            tables.append(tuple(table))
        return tables

    def _meetings(self, history: History) -> dict[int, Counter[int]]:
        met: dict[int, Counter[int]] = {entrant: Counter() for entrant in self.entrants}
        for round, _ in history:
            for table in round.pods:
                for one, other in itertools.permutations(table.entrants, 2):
                    met[one][other] += 1
        return met


def _mean(values: list[Fraction]) -> Fraction:
    """An entrant who has not played yet stands in the middle."""
    return sum(values, Fraction()) / len(values) if values else Fraction(1, 2)
