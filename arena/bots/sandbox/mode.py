"""Deciding whether bots run in the sandbox."""

import shutil
from pathlib import Path
from typing import Literal

from arena.bots.process.interpreter import interpreter_for
from arena.bots.process.launch import Launch
from arena.bots.sandbox.limits import Limits
from arena.bots.system import is_linux
from arena.errors import DOCTOR, ArenaError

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
        return f"The sandbox needs Linux. {DOCTOR}"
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
        said, cause = str(error).rstrip("."), sandbox_remedy()[0]
        return f"Bubblewrap does not work here. {said}. {cause} {DOCTOR}"
    return None


def sandbox_remedy(root: Path = Path("/")) -> tuple[str, str]:
    """Why bubblewrap most likely fails on this system, and the commands that mend it."""

    def setting(name: str) -> str:
        file = root / "proc/sys" / name
        return file.read_text().strip() if file.exists() else ""

    if (root / ".dockerenv").exists() or (root / "run/.containerenv").exists():
        flags = (
            f"--security-opt {each}=unconfined" for each in ("seccomp", "apparmor", "systempaths")
        )
        return "A container forbids it by default.", f"docker run {' '.join(flags)} …"
    if setting("kernel/apparmor_restrict_unprivileged_userns") == "1":
        program = Path(shutil.which("bwrap") or "/usr/bin/bwrap").resolve()
        profile = f"abi <abi/4.0>, profile bwrap {program} flags=(unconfined) {{ userns, }}"
        return "AppArmor denies it user namespaces, as on Ubuntu 24.04 and later.", (
            f"echo '{profile}' | sudo tee /etc/apparmor.d/bwrap\n"
            "sudo apparmor_parser -r /etc/apparmor.d/bwrap"
        )
    for name, value in (
        ("kernel/unprivileged_userns_clone", 1),
        ("user/max_user_namespaces", 15000),
    ):
        if setting(name) == "0":
            return (
                "User namespaces are switched off.",
                f"sudo sysctl {name.replace('/', '.')}={value}",
            )
    return "It needs user namespaces, which containers and notebook hosts often forbid.", ""
