"""One Dask worker as a run sees it: vetting it, sending it jobs and fetching its reports."""

import asyncio
import contextlib
import pickle
import pkgutil
import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from arena import __version__
from arena.bots.sandbox.mode import SandboxMode
from arena.bots.source.snapshot import Snapshot
from arena.errors import ArenaError
from arena.referee.job import Job
from arena.workers.cluster import agent
from arena.workers.contract import PendingJob, Report

_ANSWER_WITHIN_S = 60
_END_WITHIN_S = 2


class Needs(NamedTuple):
    """What a run asks of a worker, besides the same release."""

    games: Mapping[str, int]
    """The version of each game's rules."""
    sandbox: SandboxMode


class Unfit(Exception):
    """The worker cannot serve this run. The message follows its name."""


class Node:
    """Any failure of a call ends it for good, since a lost answer may have held matches."""

    def __init__(self, client: Any, address: str, details: Mapping[str, Any]) -> None:
        name = str(details.get("name") or address)
        self.name = address if name == address else f"{name} ({address})"
        self.slots: int = details["nthreads"]
        self.pending_jobs: dict[int, PendingJob] = {}
        self._client = client
        self._address = address
        self._lease = secrets.token_hex(8)
        self._sandboxed = False
        self._unsent: asyncio.Queue[PendingJob] = asyncio.Queue()
        self._digests_sent: set[str] = set()
        self._last_finished: Job | None = None

    async def vet(self, needs: Needs) -> str | None:
        """Raise Unfit, or return why its bots will have no sandbox though one was hoped for."""
        try:
            # A function of the standard library, since another release may lack any of ours.
            release = await self._ask(pkgutil.resolve_name, "arena:__version__")
        except (ImportError, AttributeError):
            raise Unfit(f"does not have Arena. Install release {__version__} there.") from None
        if release != __version__:
            raise Unfit(f"has Arena {release}, not {__version__}. Install the same release.")
        if problem := await self._ask(agent.missing_game, needs.games):
            raise Unfit(f"cannot play the game. {problem}")
        if needs.sandbox == "off":
            return None
        obstacle: str | None = await self._ask(agent.missing_sandbox)
        if obstacle and needs.sandbox == "on":
            raise Unfit(f"has no sandbox, which this run requires. {obstacle}")
        self._sandboxed = obstacle is None
        return obstacle

    def has_running_bots_for(self, job: Job) -> bool:
        last = self._last_finished
        return last is not None and (last.lane, last.programs.keys()) == (
            job.lane,
            job.programs.keys(),
        )

    def take(self, pending: PendingJob) -> None:
        self.pending_jobs[pending.ticket] = pending
        self._unsent.put_nowait(pending)

    async def work(self, deliver: Callable[[Report], None]) -> None:
        """Go on until something fails. It is an ArenaError only if a job is to blame."""
        await self._ask(agent.begin, self._lease, self.slots)
        # Side by side, so that the lease is kept up while a large bot is on its way.
        tasks = [asyncio.create_task(each) for each in (self._send(), self._fetch(deliver))]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def dismiss(self) -> None:
        with contextlib.suppress(Exception):  # If it does not hear this, its lease runs out.
            await asyncio.wait_for(self._call(agent.end, self._lease), _END_WITHIN_S)

    async def _send(self) -> None:
        while True:
            pending = await self._unsent.get()
            await self._call(
                agent.submit, self._lease, pending.ticket, self._payload(pending.rest())
            )

    async def _fetch(self, deliver: Callable[[Report], None]) -> None:
        while True:
            reports = pickle.loads(await self._ask(agent.reports, self._lease))
            if isinstance(reports, ArenaError):
                raise ArenaError(f"On the worker {self.name}: {reports}")
            for report in reports:
                self.pending_jobs[report.ticket].note(report.played)
                if report.finished:
                    self._last_finished = self.pending_jobs.pop(report.ticket).job
                deliver(report)

    def _payload(self, job: Job) -> bytes:
        snapshots = {each.snapshot.digest: each.snapshot for each in job.programs.values()}
        new = {digest: snapshots[digest] for digest in snapshots.keys() - self._digests_sent}
        self._digests_sent |= new.keys()
        programs = {
            key: replace(program, snapshot=Snapshot(program.snapshot.digest, b""))
            for key, program in job.programs.items()
        }
        setup = replace(job.setup, limits=replace(job.setup.limits, sandbox=self._sandboxed))
        return pickle.dumps((replace(job, setup=setup, programs=programs), new))

    async def _ask(self, function: Callable[..., object], *arguments: object) -> Any:
        return await asyncio.wait_for(self._call(function, *arguments), _ANSWER_WITHIN_S)

    async def _call(self, function: Callable[..., object], *arguments: object) -> Any:
        answers = await self._client.run(function, *arguments, workers=[self._address])
        return answers[self._address]
