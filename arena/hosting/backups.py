"""The backups that a server keeps by itself."""

import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

from arena.errors import ArenaError
from arena.hosting.backoff import Backoff
from arena.hosting.config import Competition
from arena.store.competition.teams import list_teams
from arena.store.engine.database import Database
from arena.store.engine.values import now

log = logging.getLogger(__name__)

_EVERY = timedelta(hours=1)
_LOOK_EVERY_S = 5.0
_HOURLY = 3
_ENDING = "-%Y%m%d-%H%M%S.db"
_PATTERN = f"-{'[0-9]' * 8}-{'[0-9]' * 6}.db"


class Backups:
    """`run` it in a thread. It keeps the last few hours' copies, and then one of each day."""

    def __init__(self, database: Database, competition: Competition, stop: threading.Event) -> None:
        self.backoff = Backoff("A backup")
        self._database, self._stop = database, stop
        self._folder = competition.folder / competition.backup_folder
        self._most = competition.backups
        # Named after the database, since two competitions may share a folder.
        target = database.location.target
        name = target.stem if isinstance(target, Path) else target.database or "arena"
        self._name = re.sub(r"[^\w-]", "_", name)

    @property
    def latest(self) -> datetime | None:
        return max(self._kept(), default=None)

    def run(self) -> None:
        while self._most and not self._stop.wait(_LOOK_EVERY_S):
            try:
                # Copies of a database that was wiped must not push out the good ones.
                is_due = (latest := self.latest) is None or now() - latest >= _EVERY
                if is_due and list_teams(self._database):
                    self.make(now())
                self.backoff.succeeded()
            except Exception as error:
                self._stop.wait(self.backoff.failed(error))

    def make(self, at: datetime) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        last_bytes = max((each.stat().st_size for each in self._kept().values()), default=0)
        if shutil.disk_usage(self._folder).free < 3 * last_bytes:
            raise ArenaError(f"The disk of {self._folder} is nearly full. Free some space.")
        draft = self._folder / f"unfinished-{self._name}.db"
        try:
            self._discard(draft)
            if not self._copy_to(draft):
                return
            draft.replace(self._folder / (self._name + at.strftime(_ENDING)))
        finally:
            self._discard(draft)
        kept = self._kept()
        newest_first = sorted(kept, reverse=True)
        daily = {each.date(): each for each in newest_first[_HOURLY:]}.values()
        for moment in kept.keys() - [*newest_first[:_HOURLY], *daily][: self._most]:
            kept[moment].unlink()
        log.info("Made a backup in %s.", self._folder)

    def _copy_to(self, draft: Path) -> bool:
        """In a process of its own, which slows no page. False if the server is stopping."""
        self._database.check_file()
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "arena", "db", "copy", draft],
            env=os.environ | {"ARENA_DB": self._database.location.given},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as copying:
            while copying.poll() is None:
                if self._stop.wait(0.2):
                    copying.kill()
                    return False
            if copying.returncode:
                raise ArenaError(copying.communicate()[1].strip().removeprefix("Error: "))
        return True

    def _kept(self) -> dict[datetime, Path]:
        return {
            datetime.strptime(each.name, self._name + _ENDING).replace(tzinfo=UTC): each
            for each in self._folder.glob(self._name + _PATTERN)
        }

    @staticmethod
    def _discard(draft: Path) -> None:
        for file in draft.parent.glob(f"{draft.name}*"):
            file.unlink()
