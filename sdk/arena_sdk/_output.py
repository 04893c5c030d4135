"""Sorting what a bot prints by the match that it was playing."""

import codecs
import io
import os
import sys
from typing import TYPE_CHECKING

from arena.protocol.logs import CappedLog

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class Output(io.RawIOBase):
    """Stands behind sys.stdout and sys.stderr.

    While the bot works on a single match, text goes straight out, so that it survives a hang or
    a segmentation fault and the referee knows whose it is. Otherwise it is held, to be tagged.
    """

    def __init__(self) -> None:
        self.holding = False
        self.unheld_bytes = 0
        """About how much more may go straight out, even while holding."""
        self._held: CappedLog | None = None
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._pid = 0

    def install(self) -> None:
        """Take over both streams. Do it before the bot's code can keep a reference to either."""
        self._pid = os.getpid()
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self, encoding="utf-8", errors="backslashreplace", write_through=True
        )

    def take(self) -> str:
        """Return the text held since the last call."""
        held, self._held = self._held, None
        return "".join(entry.text for entry in held.entries()) if held else ""

    def write(self, data: "ReadableBuffer", /) -> int:
        rest = whole = bytes(data)
        if self.holding and self.unheld_bytes <= 0 and os.getpid() == self._pid:
            self._held = self._held or CappedLog()
            self._held.write(0, self._decoder.decode(whole))
        else:
            self.unheld_bytes -= len(whole)
            while rest:
                rest = rest[os.write(self.fileno(), rest) :]
        return len(whole)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """Stay open: a bot that closes or rewraps a stream must not silence its later matches."""

    @property
    def name(self) -> str:
        return "<log>"


OUTPUT = Output()
