"""Keeping the remote bots' referee running. It has its own process, so pages never slow a clock."""

import threading

from arena.errors import ArenaError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.workers.child import Child, ChildDied

_LOOK_EVERY_S = 0.2


class RemoteService:
    """It listens once it is made, or raises. `run` it in a thread, which ends it on `stop`."""

    def __init__(self, competition: Competition, db: str, stop: threading.Event) -> None:
        assert competition.remote
        self.backoff = Backoff("The port for remote bots")
        self.settings = competition.remote
        self.port = competition.remote.port
        self._competition = competition
        self._db = db
        self._stop = stop
        self._start()

    def run(self) -> None:
        while not self._stop.wait(_LOOK_EVERY_S):
            if (status := self._child.status) is not None:
                self._restart(ChildDied(status))
        self._child.stop()

    def _restart(self, failure: Exception) -> None:
        self._child.stop()
        while not self._stop.wait(self.backoff.failed(failure)):
            try:
                self._start()
            except (ArenaError, OSError) as error:
                failure = error
            else:
                self.backoff.succeeded()
                return

    def _start(self) -> None:
        self._child = Child("arena.hosting.remote.referee")
        self._child.send((self._competition, self._db, self.port))
        try:
            self.port = self._child.receive()
        except ChildDied:
            raise ArenaError("The referee for remote bots ended as it started.") from None
