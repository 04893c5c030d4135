"""Where NEW and OLD sit in each block of a comparison, and what its matches show."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import permutations
from statistics import fmean

from arena.games.chance import derive
from arena.games.contract import AnyGame
from arena.games.rng import StableRandom
from arena.ratings.comparison import Evidence, match_evidence
from arena.ratings.payoff import payoff
from arena.referee.job import Block
from arena.tournament.dispatch import deal_seed

DISMISSED = (
    "The opponents hide the gap: against them, both sides nearly always end alike. From here on "
    "the two play each other."
)
_LEAST_TOLD = 0.1
"""Opponents hide the gap if NEW and OLD are told apart less often than this."""
_BLOCKS_TO_JUDGE = 25


class _Part(Enum):
    """Whose a seat is in a deal's first match. One bot may play both, and be an opponent too."""

    NEW = auto()
    OLD = auto()


_Table = list[_Part | int]
"""For each seat, a part or an opponent."""


class Rivals:
    """Two bots that play each deal twice, the second time in each other's seats.

    They fill the table unless there are opponents, who then take about a third of it or more.
    """

    def __init__(self, game: AnyGame, new: int, old: int, opponents: Sequence[int]) -> None:
        self._game, self._new, self._old = game, new, old
        self.opponents = opponents
        """Those that sit in the blocks to come. They are dismissed if they hide the gap."""
        self._blocks = 0
        self._told = self._new_wins = self._old_wins = 0.0

    @property
    def block_size(self) -> int:
        return 4 if self._apart else 2

    @property
    def _apart(self) -> bool:
        """At a table of two, each bot meets the opponent alone, in both seats."""
        return self._game.players == 2 and bool(self.opponents)

    def block(self, seed: bytes, number: int) -> Block:
        """Seats and opponents are drawn at random, so that all blocks are alike to the test."""
        new, old = self._new, self._old
        casts = ({_Part.NEW: new, _Part.OLD: old}, {_Part.NEW: old, _Part.OLD: new})
        seatings = [
            tuple(cast[each] if isinstance(each, _Part) else each for each in table)
            for table in self._tables(seed, number)
            for cast in casts
        ]
        return Block(number, deal_seed(seed, number), tuple(seatings))

    def hear(self, seed: bytes, number: int, places: Sequence[Sequence[int]]) -> Evidence:
        """Take the next block's places, by rotation and seat."""
        tables = self._tables(seed, number)
        self._blocks += 1
        if self._apart:
            lead, weight = self._apart_evidence(places)
            told = weight
        else:
            matches = self._shared(tables[0], places)
            lead, weight = map(fmean, zip(*matches, strict=True))
            told = fmean(abs(match.lead) for match in matches)
        self._told += told
        if self.opponents and self._told < _LEAST_TOLD * self._blocks:
            weight = told  # Losing alike is no sign that the two are equal.
            if self._blocks >= _BLOCKS_TO_JUDGE:
                self.opponents = ()
        return Evidence(lead, weight)

    def _tables(self, seed: bytes, number: int) -> list[_Table]:
        rng, players = StableRandom(derive(seed, "opponents", number)), self._game.players
        if self._apart:
            [opponent] = draw_opponents(self.opponents, 1, rng)
            return [[_Part.NEW, opponent], [opponent, _Part.NEW]]
        taken = 2 * max(1, players // 3) if self.opponents else players
        parts: _Table = [_Part.OLD if seat % 2 else _Part.NEW for seat in range(taken)]
        if self.opponents:
            parts += draw_opponents(self.opponents, players - taken, rng)
        return [rng.sample(parts, players)]

    def _shared(self, table: _Table, places: Sequence[Sequence[int]]) -> list[Evidence]:
        return [
            match_evidence(
                [place for place, part in zip(match, table, strict=True) if part is new],
                [place for place, part in zip(match, table, strict=True) if part is old],
                winner_only=self._game.winner_only,
            )
            for match, (new, old) in zip(places, permutations(_Part), strict=True)
        ]

    def _apart_evidence(self, places: Sequence[Sequence[int]]) -> Evidence:
        """The weight is how often just one of the two would win, if they had different deals."""
        won = [payoff(match, turn // 2, winner_only=False) for turn, match in enumerate(places)]
        new, old = fmean(won[::2]), fmean(won[1::2])
        self._new_wins += new
        self._old_wins += old
        new_rate, old_rate = self._new_wins / self._blocks, self._old_wins / self._blocks
        return Evidence(new - old, new_rate + old_rate - 2 * new_rate * old_rate)


def draw_opponents(opponents: Sequence[int], seats: int, rng: StableRandom) -> list[int]:
    """Fill the seats in random order, giving each opponent as nearly the same number as can be."""
    each, spare = divmod(seats, len(opponents))
    return rng.sample([*opponents] * each + rng.sample(opponents, spare), seats)
