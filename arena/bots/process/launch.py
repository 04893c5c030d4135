"""What it takes to start one bot process."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from arena.bots.sandbox.limits import Limits

SANDBOX_HOME = Path("/tmp/arena-bot")
"""A folder of its own, because /tmp itself may hold the mount points of what is shown."""


@dataclass(frozen=True)
class Launch:
    python: Sequence[str]
    """The command line of our interpreter, with its flags."""
    is_python_bot: bool
    arguments: Sequence[str]
    """Those of `python -m arena_sdk` for a Python bot, and the whole command for any other."""
    folder: Path
    """The working directory."""
    environment: Mapping[str, str]
    limits: Limits
    shown: Sequence[Path] = ()
    """What the sandbox shows, read-only and at the same paths, besides the system's programs."""
    stdio: tuple[int, int] | None = None
    """Its ends of pipes for standard input and output. Only standard error is then its output."""

    def spawn(
        self, command: Sequence[str], kept_open: Sequence[int] = ()
    ) -> tuple[subprocess.Popen[bytes], int]:
        """Start a command out of the reach of Ctrl-C. Return it with the pipe of its output."""
        reading, writing = os.pipe()
        stdin, stdout = self.stdio or (subprocess.DEVNULL, writing)
        try:
            child = subprocess.Popen(
                command,
                cwd=self.folder,
                env=self.environment,
                stdin=stdin,
                stdout=stdout,
                stderr=writing,
                pass_fds=kept_open,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except BaseException:
            os.close(reading)
            raise
        finally:
            os.close(writing)
        return child, reading
