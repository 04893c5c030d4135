"""A grading: every entry against the same baselines, in the same seats, on the same deals.

A stored block is one deal, with the rotations of every entry one after another. So a deal stays
sealed until the last entry has played it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from arena.games.chance import derive
from arena.games.rng import StableRandom
from arena.ratings.payoff import MeanPayoff, mean_payoff, payoff
from arena.referee.job import Block, Played, Setup
from arena.store.engine.database import Database
from arena.store.recording import recorded_results, recorded_rotations
from arena.store.tournaments import Tournament
from arena.tournament.dispatch import deal_seed
from arena.tournament.rivals import draw_opponents
from arena.tournament.run import Run, Stage
from arena.tournament.schedules.lineups import rotations


class Grade(NamedTuple):
    score: MeanPayoff
    matches: int
    faults: int


class GradingRun(Run):
    """A stored grading, to be played out and then read."""

    def __init__(self, database: Database, tournament: Tournament, setup: Setup) -> None:
        self._seats = tournament.ladder.players
        self._entries: list[int] = tournament.settings["entries"]
        self._baselines: list[int] = tournament.settings["baselines"]
        self._deals: int = tournament.settings["deals"]
        size = len(self._entries) * self._seats
        super().__init__(database, tournament, setup, size, size * self._deals)

    def stages(self) -> Iterator[Stage]:
        recorded = recorded_rotations(self.database, self.tournament.id)
        yield Stage((self._unplayed(at, recorded) for at in range(len(self._entries))), self.total)

    def take(self, played: list[Played]) -> list[Played]:
        """Each entry plays a deal as a block of its own, and they are stored as one."""
        stored = []
        for each in played:
            index, deal = divmod(each.block, self._deals)
            stored.append(each._replace(block=deal, rotation=index * self._seats + each.rotation))
        return stored

    def grades(self) -> dict[int, Grade]:
        """Return each entry's, by the id of its version."""
        earned: list[list[list[float]]] = [[[] for _ in range(self._deals)] for _ in self._entries]
        faults = [0] * len(self._entries)
        winner_only = self.tournament.ladder.winner_only
        for deal in range(self._deals):
            for result in recorded_results(self.database, self.tournament.id, [deal]):
                index = result.rotation // self._seats
                seat = result.seating.index(self._entries[index])
                faulted = result.faulted[seat]
                faults[index] += faulted
                worth = payoff(result.places, seat, winner_only=winner_only, faulted=faulted)
                earned[index][deal].append(worth)
        return {
            version: Grade(mean_payoff(blocks), sum(map(len, blocks)), faulted_in)
            for version, blocks, faulted_in in zip(self._entries, earned, faults, strict=True)
        }

    def _unplayed(self, index: int, recorded: dict[int, frozenset[int]]) -> Iterator[Block]:
        seed, first = self.tournament.seed, index * self._seats
        for deal in range(self._deals):
            stored = recorded.get(deal, frozenset())
            done = frozenset(turn for turn in range(self._seats) if first + turn in stored)
            if len(done) < self._seats:
                rng = StableRandom(derive(seed, "opponents", deal))
                others = draw_opponents(self._baselines, self._seats - 1, rng)
                seatings = rotations((self._entries[index], *others))
                yield Block(index * self._deals + deal, deal_seed(seed, deal), seatings, done)
