"""Draining what a bot's processes print, so that they never block and it costs little memory."""

import os
import select
import threading

_KEPT_BYTES = 32 << 10
"""Of a flood, this much of the start is kept, and as much of the end."""
_CHUNK_BYTES = 1 << 16


class Output:
    """Reads a pipe in a thread until every writer has closed it. Works on every system."""

    def __init__(self, pipe: int) -> None:
        self._pipe = pipe
        self._lock = threading.RLock()
        self._kept = bytearray()
        self._dropped = 0
        self._thread = threading.Thread(target=self._run, name="bot output", daemon=True)
        self._thread.start()

    def take(self) -> bytes:
        """Return what has come since the last call."""
        with self._lock:
            if self._dropped:
                gap = f"\n[{self._dropped:,} bytes of output left out]\n"
                self._kept[_KEPT_BYTES:_KEPT_BYTES] = gap.encode()
            taken = bytes(self._kept)
            self._kept.clear()
            self._dropped = 0
            return taken

    def finish(self, timeout_s: float) -> None:
        """Wait for the last words of processes that have ended."""
        self._thread.join(timeout_s)

    def _run(self) -> None:
        while chunk := os.read(self._pipe, _CHUNK_BYTES):
            self._keep(chunk)
        os.close(self._pipe)

    def _keep(self, chunk: bytes) -> None:
        with self._lock:
            self._kept += chunk
            if (excess := len(self._kept) - 2 * _KEPT_BYTES) > 0:
                del self._kept[_KEPT_BYTES : _KEPT_BYTES + excess]
                self._dropped += excess


class PolledOutput(Output):
    """Where pipes can be polled, `take` also gets what the thread has not yet woken up for."""

    def __init__(self, pipe: int) -> None:
        self._is_open = True
        self._waiting = select.poll()
        self._waiting.register(pipe, select.POLLIN)
        super().__init__(pipe)

    def take(self) -> bytes:
        with self._lock:
            self._read_waiting()
            return super().take()

    def _run(self) -> None:
        arrivals = select.poll()
        arrivals.register(self._pipe, select.POLLIN)
        while self._is_open:
            arrivals.poll()
            self._read_waiting()
        os.close(self._pipe)

    def _read_waiting(self) -> None:
        with self._lock:
            if self._is_open and self._waiting.poll(0):
                chunk = os.read(self._pipe, _CHUNK_BYTES)
                self._is_open = bool(chunk)
                self._keep(chunk)
