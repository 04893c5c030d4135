"""The pipes to a bot's standard input and from its standard output, in the event loop."""

import asyncio
import os
import sys
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    import msvcrt
    from asyncio import windows_utils
else:
    import fcntl
    import termios


class Pipes:
    """Neither a write nor a read ever waits for the bot."""

    def __init__(self) -> None:
        its_input, self._our_output = _pipe(to_the_bot=True)
        its_output, self._our_input = _pipe(to_the_bot=False)
        self.stdio = its_input, its_output
        """The bot's ends."""
        self._kept = list(self.stdio)

    async def open(self, reader: asyncio.Protocol) -> None:
        loop = asyncio.get_running_loop()
        self.reading, _ = await loop.connect_read_pipe(lambda: reader, self._our_input)
        self.writing, _ = await loop.connect_write_pipe(asyncio.Protocol, self._our_output)

    def is_all_read(self) -> bool:
        """Whether the bot has taken all that was written. Ask only until `let_go`."""
        if sys.platform == "win32":  # With so small a pipe, a write lasts until it is read.
            return not self.writing.get_write_buffer_size()
        return not any(fcntl.ioctl(self.stdio[0], termios.FIONREAD, bytes(4)))

    def let_go(self) -> None:
        """Close this process's copies of the bot's ends."""
        while self._kept:
            os.close(self._kept.pop())

    def close_input(self) -> None:
        if not self.writing.is_closing():
            with suppress(RuntimeError):  # The loop has already closed.
                self.writing.abort()

    def close(self) -> None:
        self.let_go()
        self.close_input()
        with suppress(RuntimeError):
            self.reading.close()


def _pipe(to_the_bot: bool) -> tuple[int, Any]:
    """Return the bot's end and ours."""
    if sys.platform == "win32":
        if to_the_bot:
            its, ours = windows_utils.pipe(overlapped=(False, True), duplex=True, bufsize=1)
        else:
            ours, its = windows_utils.pipe(overlapped=(True, False))
        flags = os.O_RDONLY if to_the_bot else 0
        return msvcrt.open_osfhandle(its, flags), windows_utils.PipeHandle(ours)
    reading, writing = os.pipe()
    if to_the_bot:
        return reading, os.fdopen(writing, "wb", buffering=0)
    return writing, os.fdopen(reading, "rb", buffering=0)
