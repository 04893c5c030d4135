"""Keeping the remote bots' referee running. It has its own process, so pages never slow a clock."""

import threading
import time

from arena.errors import DOCTOR, ArenaError, InputError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.hosting.remote.certificate import valid_until
from arena.workers.child import Child, ChildDied

_LOOK_EVERY_S = 0.2
_CHECK_EVERY_S = 60.0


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
        due = 0.0
        while not self._stop.wait(_LOOK_EVERY_S):
            if time.monotonic() >= due:
                due = time.monotonic() + self._check_certificate()
            if (status := self._child.status) is not None:
                self._restart(ChildDied(status))
        self._child.stop()

    def _check_certificate(self) -> float:
        """Return the seconds until the next check."""
        try:
            if self.settings.tls:
                valid_until(*self.settings.tls)
        except InputError as error:
            return self.backoff.failed(InputError(f"{error} {DOCTOR}"))
        self.backoff.succeeded()
        return _CHECK_EVERY_S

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
