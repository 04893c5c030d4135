"""Choosing between this machine's workers and a cluster's."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

from arena.bots.sandbox.mode import SandboxMode
from arena.games.contract import AnyGame
from arena.workers.cluster.client import ClusterWorkers
from arena.workers.cluster.node import Needs
from arena.workers.contract import Workers
from arena.workers.local import LocalWorkers, default_worker_count


def open_workers(
    count: int | None,
    cluster: str | None,
    games: Iterable[AnyGame],
    sandbox: SandboxMode,
    notify: Callable[[str], None],
) -> AbstractContextManager[Workers]:
    """With a cluster's address, its workers that have these games and meet the sandbox mode."""
    if cluster is None:
        return LocalWorkers(count or default_worker_count())
    needs = Needs({game.name: game.version for game in games}, sandbox)
    return ClusterWorkers(cluster, needs, notify)
