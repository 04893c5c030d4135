"""Running the real `arena` command, as a user does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

COMMAND = (sys.executable, "-m", "arena")


@dataclass(frozen=True)
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def arena_after(statements):
    """A `command` that first runs these in Arena's own process."""
    return (
        sys.executable,
        "-c",
        f"{statements}\nimport runpy; runpy.run_module('arena', None, '__main__')",
    )


def start_arena(*words, cwd, env=None, command=COMMAND, **popen_options):
    """Start the command in `cwd`, where its arena.db goes, and return the process."""
    styling = ("FORCE_COLOR", "PY_COLORS", "GITHUB_ACTIONS", "TTY_COMPATIBLE", "ARENA_DB")
    inherited = {name: value for name, value in os.environ.items() if name not in styling}
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [*command, *map(str, words)],
        cwd=cwd,
        env=inherited | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
        encoding="utf-8",
        **streams | popen_options,
    )


def arena(*words, cwd, status=0, env=None, typed=None, **popen_options):
    """Run the command to its end, and require this exit status (None takes any)."""
    if typed is not None:
        popen_options["stdin"] = subprocess.PIPE
    with start_arena(*words, cwd=cwd, env=env, **popen_options) as process:
        try:
            out, err = process.communicate(typed)
        finally:
            process.kill()
    assert status in (None, process.returncode), f"exit {process.returncode}\n{out}\n{err}"
    return Outcome(process.returncode, out, err)
