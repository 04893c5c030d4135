"""Deciding whether bots run in the sandbox."""

import shutil
from pathlib import Path
from typing import Literal

from arena.bots.process.interpreter import interpreter_for
from arena.bots.process.launch import Launch
from arena.bots.sandbox.limits import Limits
from arena.bots.system import is_linux
from arena.errors import ArenaError

SandboxMode = Literal["auto", "on", "off"]


def choose_sandbox(mode: SandboxMode) -> tuple[bool, str | None]:
    """Return whether to use the sandbox, and a notice to show once if `auto` cannot."""
    if mode == "off":
        return False, None
    obstacle = sandbox_obstacle()
    if obstacle is None:
        return True, None
    if mode == "on":
        raise ArenaError(f"--sandbox on cannot be met. {obstacle}")
    return False, f"Bots run without a sandbox, trusted like any program of yours. {obstacle}"


def sandbox_obstacle() -> str | None:
    """Try the sandbox out, and return why it does not work here, or None if it does."""
    if not is_linux():
        return "The sandbox needs Linux."
    if shutil.which("bwrap") is None:
        return "To have one, install bubblewrap (for example, sudo apt install bubblewrap)."
    from arena.bots.process.linux import LinuxProcess

    python = interpreter_for(None)
    trial = Launch(
        python=[*python.command(), "-B"],
        is_python_bot=False,
        arguments=[*python.command(), "-c", ""],
        folder=Path("/"),
        environment=python.environment(),
        limits=Limits(sandbox=True),
        shown=python.needed,
    )
    try:
        LinuxProcess(trial).kill()
    except (ArenaError, OSError) as error:
        return (
            "Bubblewrap does not work here; it needs version 0.7 or later, and user namespaces, "
            f"which containers often forbid. {error}"
        )
    return None
