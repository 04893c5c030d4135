"""Catching what is wrong with bots before anything is played."""

import ast
import json
import os
import re
import secrets
import time
import traceback
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext

from arena.bots.process.launcher import Launcher
from arena.bots.prompts.access import ModelAccess, is_prompt
from arena.bots.sandbox.limits import Limits
from arena.bots.source.imports import MAX_SOURCE_BYTES, imports_in, parse
from arena.bots.source.manifest import Manifest
from arena.bots.source.samples import is_sample
from arena.bots.source.snapshot import Program, unpack
from arena.errors import InputError, did_you_mean
from arena.games.registry import game_names
from arena.text import printable, seconds

_POLL_S = 0.01
_MOST_AT_ONCE = 8
_BACKSTOP = 5
"""However busy the machine is, an import gets at most this many times the start time."""


def inspect_bots(
    programs: Iterable[Program],
    game_name: str,
    limits: Limits | None,
    start_time_s: float,
    models: ModelAccess | None = None,
    launcher: Launcher | None = None,
) -> list[str]:
    """Raise InputError for a bot that cannot be meant for this game as it stands.

    A bot that hangs or crashes on import passes, so that one entry cannot stop an event: it will
    forfeit its matches, with a log. What is returned is a notice for each of those.
    Requirements are installed and builds run on the way, so that workers find them ready.
    Without limits, none of that happens: the bots' files are only read.
    """
    programs = list(programs)
    for program in filter(is_prompt, programs):
        with _about(program):
            (models or ModelAccess()).settings_for(program)
    distinct = {program.snapshot.digest: program for program in programs if not is_sample(program)}
    manifests = [(program, _read(program, game_name)) for program in distinct.values()]
    if not manifests or limits is None:
        return []
    notices = []
    with nullcontext(launcher) if launcher else Launcher(limits, game_name) as launcher:
        for program, _ in manifests:
            with _about(program):
                launcher.prepare(program.snapshot)
        python_bots = [program for program, manifest in manifests if manifest.main]
        for program, report in _import_all(python_bots, launcher, start_time_s):
            with _about(program):
                if "problem" in report:
                    raise InputError(printable(report["problem"][:2000]))
                _check_game(report.get("game"), game_name)
            if "crash" in report:
                cause = printable(" ".join(report["crash"][:200].split()).rstrip(":"))
                notices.append(
                    f"{program.name} failed on import ({cause}). It stays in, and forfeits every "
                    "match that it cannot start."
                )
    return notices


@contextmanager
def _about(program: Program) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{program.name} cannot play. {error}") from error


def _read(program: Program, game_name: str) -> Manifest:
    """Check what can be checked without running anything."""
    with _about(program):
        manifest = program.snapshot.manifest
        _check_game(manifest.game, game_name)
        if manifest.main:
            _check_syntax(unpack(program.snapshot.archive), manifest.main)
        return manifest


def _check_syntax(files: Mapping[str, bytes], main: str) -> None:
    """Parse the main file and what it imports, even in a function. Stray files may be broken."""
    unread, seen = [main], {main}
    while unread:
        path = unread.pop()
        if len(files[path]) <= MAX_SOURCE_BYTES:
            stems = {name.replace(".", "/") for name in imports_in(_parsed(files[path], path))}
            paths = {stem + ending for stem in stems for ending in (".py", "/__init__.py")}
            unread += sorted(path for path in paths - seen if path in files)
            seen |= paths


def _parsed(source: bytes, path: str) -> ast.Module:
    if source.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError(f"{path} is saved as UTF-16, which Python cannot read. Save it as UTF-8.")
    try:
        return parse(source, path)
    except SyntaxError as error:
        shown = printable("".join(traceback.format_exception_only(error)).rstrip()[:2000])
        advice = "\nSave the file as UTF-8." if "codec can't decode" in shown else ""
        raise InputError(f"It has a syntax error.\n{shown}{advice}") from error


def _check_game(declared: str | None, game_name: str) -> None:
    if declared is None or declared == game_name:
        return
    if declared in game_names():
        raise InputError(
            f"It is a bot for {declared}, not {game_name}. Use --game {declared}, or change the "
            "game that the bot declares."
        )
    hint = did_you_mean(declared[:60], game_names()) or f" Declare {game_name}, or no game."
    raise InputError(f"It declares the game {declared[:60]!r}, and there is no such game.{hint}")


def _import_all(
    programs: Sequence[Program], launcher: Launcher, start_time_s: float
) -> Iterator[tuple[Program, dict[str, str]]]:
    """Import several at once, and yield the reports in the order of the programs."""
    waiting = deque(programs)
    started: deque[_Import] = deque()
    at_once = min(_MOST_AT_ONCE, 2 * (os.cpu_count() or 1))
    while waiting or started:
        running = [each for each in started if not each.is_over()]
        if waiting and len(running) < at_once:
            started.append(_Import(waiting.popleft(), launcher, start_time_s))
        elif started[0] not in running:
            first = started.popleft()
            yield first.program, first.report
        else:
            time.sleep(_POLL_S)


class _Import:
    """One bot being imported, on the start clock."""

    def __init__(self, program: Program, launcher: Launcher, start_time_s: float) -> None:
        self.program = program
        self.report: dict[str, str] = {}
        self._token = secrets.token_hex(8)
        self._process = launcher.launch_inspection(program.snapshot, self._token)
        self._began_s = time.monotonic()
        self._start_time_s = start_time_s

    def is_over(self) -> bool:
        process = self._process
        if process.is_killed:
            return True
        if ending := process.exit_reason() or process.survey() or self._lateness():
            process.kill()
            self.report = self._report_in(process.read_output(), ending)
        return process.is_killed

    def _lateness(self) -> str | None:
        elapsed_s = time.monotonic() - self._began_s
        charged_s = max(elapsed_s - self._process.waited_s(), elapsed_s / _BACKSTOP)
        return (
            f"took over {seconds(self._start_time_s)}" if charged_s > self._start_time_s else None
        )

    def _report_in(self, output: bytes, ending: str) -> dict[str, str]:
        """The bot could have written this itself, so it may be anything."""
        found = re.search(rf"^{self._token} (\{{.*\}})\r?$".encode(), output, re.MULTILINE)
        try:
            report = json.loads(found[1]) if found else {"crash": f"it {ending}"}
        except (ValueError, RecursionError):
            return {}
        return {key: value for key, value in report.items() if isinstance(value, str)}
