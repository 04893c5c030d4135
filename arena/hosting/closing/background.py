"""The final and the grading as the organiser's page starts them: the same commands, watched."""

import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from arena.errors import InputError
from arena.hosting.change import ON_BEHALF_OF
from arena.text import printable

_LINES_KEPT = 12
_STOP_WAIT_S = 20


class BackgroundCommand:
    """One at a time, since each takes every core."""

    def __init__(self) -> None:
        self.title = ""
        self.said: deque[str] = deque(maxlen=_LINES_KEPT)
        """The last of its notices and errors."""
        self._process: subprocess.Popen[str] | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def has_failed(self) -> bool:
        return bool(self._process and self._process.poll())

    def require_idle(self) -> None:
        if self.is_running:
            raise InputError(f"{self.title} is still being played. Wait for it to end.")

    def start(self, title: str, words: Sequence[str], config: Path, db: str, who: str) -> None:
        self.require_idle()
        self.title, self.said = title, deque(maxlen=_LINES_KEPT)
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-m", "arena", "host", *words, "--config", config],
            env=os.environ | {"ARENA_DB": db, ON_BEHALF_OF: who, "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=_listen, args=(process, self.said), daemon=True).start()

    def close(self) -> None:
        """It records what it has played, and goes on from there when it is started again."""
        if self._process:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_STOP_WAIT_S)
            self._process.kill()


def _listen(process: "subprocess.Popen[str]", said: deque[str]) -> None:
    assert process.stderr
    with process.stderr as lines:
        for line in filter(str.strip, lines):
            said.append(printable(line.rstrip()))
