"""Workers on a Dask cluster. Dask finds the machines and carries the calls; the queue stays here.

Jobs are not Dask tasks: a task gives one result, at its end, cannot be stopped, and is run again
from the start when its worker dies.
"""

import asyncio
import contextlib
import importlib.util
import itertools
import logging
import os
import queue
import threading
from collections.abc import Callable, Mapping
from typing import Any, Self

from arena.errors import ArenaError, InputError
from arena.referee.job import Job
from arena.workers.cluster.node import Needs, Node, Unfit
from arena.workers.contract import DEATHS_TOLERATED, PendingJob, Report, take_reports

_SURVEY_EVERY_S = 1.0
_CONNECT_WITHIN_S = 10
_SCHEDULER_ANSWERS_WITHIN_S = 60
_CLOSE_WITHIN_S = 3


def require_dask() -> None:
    if importlib.util.find_spec("distributed") is None:
        raise InputError(
            "A cluster needs Dask, which is not installed. Install Arena with its cluster extra: "
            "pip install 'arena-tournament[cluster]'"
        )


class ClusterWorkers:
    """Workers may come and go. `notify` is told of that, from another thread."""

    def __init__(self, address: str, needs: Needs, notify: Callable[[str], None]) -> None:
        require_dask()
        self._reports: queue.SimpleQueue[Report | Exception] = queue.SimpleQueue()
        self._cluster = _Cluster(address, needs, notify, self._reports.put)
        self._tickets = itertools.count(1)
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._closing = asyncio.Event()

    @property
    def count(self) -> int:
        """One even with no workers, so that a job is waiting for the first."""
        return max(1, self._cluster.slots)

    def __enter__(self) -> Self:
        self._runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop = self._runner.get_loop()
        self._thread.start()
        try:
            self._cluster.is_surveyed.wait()
            self.wait(0)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def submit(self, job: Job) -> int:
        ticket = next(self._tickets)
        self._loop.call_soon_threadsafe(self._cluster.enqueue, PendingJob(ticket, job))
        return ticket

    def wait(self, timeout_s: float) -> list[Report]:
        return take_reports(self._reports, timeout_s)

    def _serve(self) -> None:
        async def until_closed() -> None:
            monitoring = asyncio.create_task(self._cluster.monitor())
            await self._closing.wait()
            monitoring.cancel()
            await asyncio.wait([monitoring], timeout=_CLOSE_WITHIN_S)
            await self._cluster.close()

        with contextlib.closing(self._runner):
            self._runner.run(until_closed())


class _Cluster:
    """The cluster's workers, and the jobs that wait for one. It lives on one event loop."""

    def __init__(
        self,
        address: str,
        needs: Needs,
        notify: Callable[[str], None],
        report: Callable[[Report | Exception], None],
    ) -> None:
        self.slots = 0
        self.is_surveyed = threading.Event()
        """Set once the workers that were there at first are vetted, or the run has failed."""
        self._address = address
        self._needs = needs
        self._notify = notify
        self._report = report
        self._client: Any = None
        self._queued: list[PendingJob] = []
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._vetted: dict[str, Node] = {}
        self._refusals: dict[str, str] = {}
        self._said_to_be_waiting = False

    def enqueue(self, pending: PendingJob) -> None:
        self._queued.append(pending)
        self._share_out()

    async def monitor(self) -> None:
        """Follow the cluster's membership until cancelled, or until the scheduler is lost."""
        try:
            await self._connect()
            while True:
                self._follow(await self._workers())
                await asyncio.sleep(_SURVEY_EVERY_S if self.is_surveyed.is_set() else 0.05)
        except Exception as error:
            self._report(error)
            self.is_surveyed.set()

    async def close(self) -> None:
        nodes = list(self._vetted.values())
        for task in self._tasks.values():
            task.cancel()
        if self._client is not None:
            await asyncio.gather(*(node.dismiss() for node in nodes))
            with contextlib.suppress(Exception):  # The scheduler may be gone.
                await asyncio.wait_for(self._client.close(), _CLOSE_WITHIN_S)

    async def _connect(self) -> None:
        client_class: Any = _quietly_imported_client()
        try:
            self._client = await client_class(
                self._address, timeout=_CONNECT_WITHIN_S, asynchronous=True, set_as_default=False
            )
        except Exception as error:  # Dask has no one class for these.
            cause = str(error.__cause__ or error).rpartition(">: ")[2] or "no answer"
            raise ArenaError(
                f"Cannot reach a Dask scheduler at {self._address} ({cause}). Check that "
                "`dask scheduler` runs there, and that both ends have the same TLS settings."
            ) from error

    async def _workers(self) -> Mapping[str, Mapping[str, Any]]:
        """Ask the scheduler. Dask's own patient reconnecting would hide its loss."""
        with contextlib.suppress(OSError):
            if self._client.status == "running":
                asking = self._client.scheduler.identity(n_workers=-1)
                identity = await asyncio.wait_for(asking, _SCHEDULER_ANSWERS_WITHIN_S)
                return dict(identity["workers"])
        raise ArenaError(f"The Dask scheduler at {self._address} is lost. Check that it runs.")

    def _follow(self, workers: Mapping[str, Mapping[str, Any]]) -> None:
        for address in self._tasks.keys() - workers.keys():
            self._tasks[address].cancel()
            self._lose(address)
        self._refusals = {key: why for key, why in self._refusals.items() if key in workers}
        is_settled = len(self._tasks) == len(self._vetted)
        new = workers.keys() - self._tasks.keys() - self._refusals.keys()
        for address in new:
            node = Node(self._client, address, workers[address])
            self._tasks[address] = asyncio.create_task(self._run_node(address, node))
        if is_settled and not new:
            self._take_stock()

    def _take_stock(self) -> None:
        if not self._vetted and self._refusals and not self.is_surveyed.is_set():
            raise ArenaError(f"Every worker of the cluster at {self._address} is refused.")
        if not self._vetted and not self._said_to_be_waiting:
            self._notify(
                "The cluster has no worker to play on, so the matches wait for one. "
                f"To start one: dask worker {self._address}"
            )
        self._said_to_be_waiting = not self._vetted
        self.is_surveyed.set()

    async def _run_node(self, address: str, node: Node) -> None:
        try:
            if obstacle := await node.vet(self._needs):
                self._notify(f"The worker {node.name} runs bots without a sandbox. {obstacle}")
        except Exception as error:
            why = str(error) if isinstance(error, Unfit) else f"does not answer well: {error!r}"
            self._notify(f"The worker {node.name} is refused: it {why}")
            self._refusals[address] = why
            del self._tasks[address]
            return
        self._vetted[address] = node
        self.slots += node.slots
        self._share_out()
        try:
            await node.work(self._deliver)
        except ArenaError as error:
            self._report(error)
        except Exception:  # However the call failed. If it is still listed, it is vetted afresh.
            await asyncio.sleep(2 * _SURVEY_EVERY_S)  # It may be the scheduler that is lost.
            self._lose(address)

    def _lose(self, address: str) -> None:
        del self._tasks[address]
        if (node := self._vetted.pop(address, None)) is None:
            return
        self.slots -= node.slots
        self._notify(f"The worker {node.name} is lost. Its matches will be played again.")
        for pending in node.pending_jobs.values():
            pending.deaths += 1
            if pending.deaths > DEATHS_TOLERATED:
                self._report(ArenaError("Workers keep dying on one job. See their logs."))
            else:
                self._queued.insert(0, pending)
        self._share_out()

    def _deliver(self, report: Report) -> None:
        self._report(report)
        if report.finished:
            self._share_out()

    def _share_out(self) -> None:
        while self._queued and self._vetted:
            node = min(self._vetted.values(), key=lambda each: len(each.pending_jobs) / each.slots)
            if len(node.pending_jobs) >= node.slots:
                return
            warm = (at for at, e in enumerate(self._queued) if node.has_running_bots_for(e.job))
            node.take(self._queued.pop(next(warm, 0)))


def _quietly_imported_client() -> type:
    """Dask logs its tracebacks for failures that we explain ourselves."""
    from distributed import Client

    if not os.environ.get("ARENA_DEBUG"):
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            logger.handlers, logger.propagate = [logging.NullHandler()], False
    return Client
