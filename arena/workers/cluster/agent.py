"""What runs inside a Dask worker: a run's referee processes, kept for as long as the run calls.

Dask calls these functions on its own event loop, so whatever can block goes to a thread. Jobs and
reports cross as pickles of our own, which lets the scheduler do without Arena.
"""

import asyncio
import pickle
import threading
import time
from collections.abc import Mapping
from dataclasses import replace

from arena.bots.sandbox.mode import sandbox_obstacle
from arena.bots.source.snapshot import Snapshot
from arena.errors import ArenaError
from arena.games.registry import find_game
from arena.referee.job import Job
from arena.workers.contract import Report
from arena.workers.local import LocalWorkers

LEASE_S = 15.0
"""A run that has not asked for reports for this long is taken to be gone."""

_POLL_S = 1.0

_leases: dict[str, "_Lease"] = {}


class _Lease:
    """This worker's part in one run."""

    def __init__(self, slots: int) -> None:
        self._workers = LocalWorkers(slots)
        self._snapshots: dict[str, Snapshot] = {}
        self._tickets: dict[int, int] = {}
        """The run's ticket for each of ours."""
        self._submitting = threading.Lock()
        self._heard_at = time.monotonic()
        self.over = threading.Event()

    def hold(self, name: str) -> None:
        with self._workers:
            while not self.over.wait(_POLL_S) and time.monotonic() - self._heard_at < LEASE_S:
                pass
            del _leases[name]

    def submit(self, ticket: int, payload: bytes) -> None:
        job: Job
        job, new_snapshots = pickle.loads(payload)
        self._snapshots |= new_snapshots
        programs = {
            key: replace(program, snapshot=self._snapshots[program.snapshot.digest])
            for key, program in job.programs.items()
        }
        with self._submitting:
            self._tickets[self._workers.submit(replace(job, programs=programs))] = ticket

    def reports(self) -> list[Report] | ArenaError:
        self._heard_at = time.monotonic()
        try:
            reports = self._workers.wait(_POLL_S)
        except ArenaError as error:
            return error
        with self._submitting:
            ticket_of = self._tickets
            return [
                r._replace(ticket=ticket_of.pop(r.ticket) if r.finished else ticket_of[r.ticket])
                for r in reports
            ]


async def missing_game(versions: Mapping[str, int]) -> str | None:
    """Say what is wrong, if this worker lacks any of these versions of the games' rules."""
    try:
        for name, version in versions.items():
            await asyncio.to_thread(find_game, name, version)
    except ArenaError as error:
        return str(error)
    return None


async def missing_sandbox() -> str | None:
    return await asyncio.to_thread(sandbox_obstacle)


def begin(lease: str, slots: int) -> None:
    _leases[lease] = _Lease(slots)
    threading.Thread(target=_leases[lease].hold, args=(lease,), daemon=True).start()


async def submit(lease: str, ticket: int, payload: bytes) -> None:
    """`payload` is a job whose snapshots are only digests, and the snapshots not sent before."""
    await asyncio.to_thread(_leases[lease].submit, ticket, payload)


async def reports(lease: str) -> bytes:
    """Wait a moment for reports, and return them or the error that has stopped a job."""
    return await asyncio.to_thread(lambda: pickle.dumps(_leases[lease].reports()))


def end(lease: str) -> None:
    _leases[lease].over.set()
