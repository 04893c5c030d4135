"""Keeping workers busy with a stream of blocks. It knows no schedule and no database."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from arena.bots.prompts.access import Tokens, is_prompt
from arena.bots.source.snapshot import Program
from arena.games.chance import derive
from arena.referee.job import Block, Job, Played, Setup
from arena.referee.laggards import Lag, Lags
from arena.tournament.sizing import JobSizer
from arena.tournament.token_budget import TokenBudget
from arena.workers.contract import Report, Workers

_TICK_S = 0.2


def deal_seed(seed: bytes, block_number: int) -> bytes:
    return derive(seed, "deal", block_number)


class Dispatcher:
    """Plays blocks between `programs`. It must be the only user of `workers` meanwhile."""

    def __init__(
        self,
        workers: Workers,
        setup: Setup,
        programs: Mapping[int, Program],
        *,
        may_stop_early: bool = False,
        budget: TokenBudget | None = None,
        on_spent: Callable[[Sequence[tuple[str, Tokens]]], None] = lambda spent: None,
        on_lag: Callable[[Lag], None] = lambda lag: None,
    ) -> None:
        self._lags = Lags(on_lag)
        self._budget, self._on_spent = budget or TokenBudget(), on_spent
        self._prompt_seats = min(sum(map(is_prompt, programs.values())), setup.game.players)
        self._workers = workers
        self._setup = setup
        self._programs = programs
        self._sizer = JobSizer(workers.count, len(programs), may_stop_early=may_stop_early)

    def play(
        self, pods: Iterable[Iterable[Block]], matches: int, deadline: float = math.inf
    ) -> Iterator[list[Played]]:
        """Yield the matches as they end, several times a second even when there are none.

        `pods` are read only as far as is needed to fill the queue, and hold about `matches`
        matches. At `deadline`, a reading of time.monotonic, those still under way are given up.
        """
        jobs = self._jobs(pods, matches, deadline)
        tickets: set[int] = set()
        while (time_left_s := deadline - time.monotonic()) > 0:
            # A second job for each worker keeps it busy while this process writes.
            wanted = self._workers.count * (2 if self._sizer.informed else 1)
            if self._prompt_seats:  # One worker can wait for as many answers as a model can give.
                wanted = 1
            room = max(0, wanted - len(tickets))  # A cluster can shrink.
            tickets.update(map(self._workers.submit, itertools.islice(jobs, room)))
            if not tickets:
                return
            reports = self._workers.wait(min(_TICK_S, time_left_s))
            reports = [each for each in reports if each.ticket in tickets]
            tickets -= {report.ticket for report in reports if report.finished}
            played = [match for report in reports for match in report.played]
            self._sizer.learn(played)
            self._note_lags(reports)
            self._budget.matches += len(played)
            if spent := [each for report in reports for each in report.spent]:
                self._budget.spent += sum(tokens.total for _, tokens in spent)
                self._on_spent(spent)
            yield played
            if tickets:
                self._budget.check()

    def _note_lags(self, reports: Iterable[Report]) -> None:
        for report in reports:
            for lag in report.lags:
                self._lags.hear(lag)
            for each in report.played:
                for bot, seat in zip(each.seating, each.record.seats, strict=True):
                    self._lags.note_seat(bot, seat)

    def _jobs(
        self, pods: Iterable[Iterable[Block]], matches_left: int, deadline: float
    ) -> Iterator[Job]:
        for pod in map(iter, pods):
            for first in pod:
                time_left_s = deadline - time.monotonic()
                if self._prompt_seats:
                    lanes, size = 1, self._budget.blocks(len(first.seatings), self._prompt_seats)
                else:
                    lanes = math.gcd(self._workers.count, len(first.seatings))
                    size = self._sizer.blocks(first, matches_left, time_left_s, lanes)
                blocks = (first, *itertools.islice(pod, size - 1))
                matches_left -= sum(len(block.seatings) - len(block.done) for block in blocks)
                for lane in range(lanes):
                    if share := tuple(_in_lane(blocks, lane, lanes)):
                        bots = {bot for b in share for seating in b.seatings for bot in seating}
                        programs = {bot: self._programs[bot] for bot in sorted(bots)}
                        yield Job(self._setup, programs, share, lane)


def _in_lane(blocks: Iterable[Block], lane: int, lanes: int) -> Iterator[Block]:
    """One worker's share of the blocks.

    Each rotation needs its own bot processes. So workers that divide the rotations between them,
    rather than the blocks, start fewer processes and give each more tables.
    """
    for block in blocks:
        rotations = range(len(block.seatings))
        skipped = block.done.union(rotation for rotation in rotations if rotation % lanes != lane)
        if len(skipped) < len(rotations):
            yield block._replace(done=skipped)
