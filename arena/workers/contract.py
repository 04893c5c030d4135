"""What a tournament asks of whatever plays its jobs, and what all kinds of workers share."""

import contextlib
import queue
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from arena.bots.prompts.access import Tokens
from arena.referee.job import Job, Played
from arena.referee.laggards import Lag

DEATHS_TOLERATED = 3
REPORT_EVERY_S = 0.25


class Report(NamedTuple):
    ticket: int
    played: list[Played]
    finished: bool
    """Whether this is the job's last report."""
    spent: Sequence[tuple[str, Tokens]] = ()
    """What each answer of a model has cost, by the bot's name, whether or not its match ends."""
    lags: Sequence[Lag] = ()
    """Slow bots that were noticed before a match of theirs had ended."""


class Workers(Protocol):
    @property
    def count(self) -> int:
        """How many jobs are played at once."""

    def submit(self, job: Job) -> int:
        """Queue a job, and return the ticket that its reports will carry."""

    def wait(self, timeout_s: float) -> list[Report]:
        """Return the reports that have come, waiting for the first. Each match comes once."""


@dataclass
class PendingJob:
    """A job, and how far it has got."""

    ticket: int
    job: Job
    delivered: defaultdict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    deaths: int = 0
    """How many workers have died on it since it last made progress."""

    def note(self, played: list[Played]) -> None:
        for each in played:
            self.delivered[each.block].add(each.rotation)
            self.deaths = 0

    def rest(self) -> Job:
        """The job, less what has been delivered."""
        blocks = (b._replace(done=b.done | self.delivered[b.number]) for b in self.job.blocks)
        return replace(self.job, blocks=tuple(blocks))


def take_reports(arrived: queue.SimpleQueue[Report | Exception], timeout_s: float) -> list[Report]:
    """Empty a queue of its reports, waiting for the first, or raise the failure that is next."""
    reports: list[Report] = []
    with contextlib.suppress(queue.Empty):
        while True:
            item = arrived.get(block=not reports, timeout=max(0.0, timeout_s))
            if isinstance(item, Report):
                reports.append(item)
            elif reports:  # What was played before a failure is still worth recording.
                arrived.put(item)
                break
            else:
                raise item
    return reports
