"""The bot processes that a referee has running: starting them, keeping them and ending them."""

import asyncio
import secrets
import time
from collections.abc import Collection, Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING, NamedTuple

import psutil

from arena.bots.process.base import BotProcess
from arena.bots.process.building import BuildFailed
from arena.bots.process.launcher import Launcher
from arena.bots.prompts.access import URL_VARIABLE, ModelUnavailable, OnTokens, is_prompt
from arena.bots.source.snapshot import Program
from arena.protocol.record import FaultKind
from arena.referee.connection import Connection, Refused
from arena.referee.job import Setup
from arena.referee.laggards import Hangs, Lags
from arena.referee.lines import LineConnection
from arena.referee.pace import Pace
from arena.referee.prompt_session import PromptSession
from arena.referee.session import BotFailure, BotSession, last_words, own_death
from arena.referee.stopwatch import TICK_S, Stopwatch
from arena.text import seconds

if TYPE_CHECKING:
    from arena.bots.prompts.endpoint import Endpoint

Session = BotSession | PromptSession

_KEPT_PROCESSES = 80
_KEPT_FOR_OTHER_JOBS = 40
"""Beyond this many, only the processes of the present job's bots are kept."""
_SPARE_MEMORY_SHARE = 0.2
_TABLES_BESIDE_PROMPTS = 16
"""To earn these move by move, a bot would keep a model waiting for minutes."""
_STARTS_TRIED = 2
_RETRY_AFTER_S = 900


class Slot(NamedTuple):
    """A bot's nth seat in one rotation. Each slot has its own process: none sees a deal twice."""

    bot: int
    nth: int
    rotation: int = 0


class _FailedStarts(NamedTuple):
    in_a_row: int
    at: float
    last: BotFailure

    @property
    def hopeless(self) -> bool:
        return self.in_a_row >= _STARTS_TRIED and time.monotonic() - self.at < _RETRY_AFTER_S


class Roster:
    """Keeps each slot's process from job to job, paused, since starting one is dear."""

    def __init__(self, setup: Setup, launcher: Launcher, on_tokens: OnTokens) -> None:
        self._on_tokens = on_tokens
        self.lags, self.hangs = Lags(), Hangs()
        self.endpoint: Endpoint | None = None
        """Opened for the first prompt bot."""
        self.setup = setup
        self.address = ""
        """Where launched bots find the referee."""
        self.launcher = launcher
        self._sessions: dict[Slot, Session] = {}  # The one used last comes last.
        self._expected: dict[str, asyncio.Future[Connection]] = {}
        self._digests: dict[int, str] = {}
        self._paces: dict[int, Pace] = {}
        self._failed_starts: dict[int, _FailedStarts] = {}
        self._programs: Mapping[int, Program] = {}
        self._guests: Mapping[int, Connection] = {}

    def begin_job(self, programs: Mapping[int, Program], guests: Mapping[int, Connection]) -> None:
        for slot in [slot for slot in self._sessions if not self._sessions[slot].process]:
            del self._sessions[slot]
        self._programs, self._guests = programs, guests
        for bot, program in programs.items():
            if self._digests.setdefault(bot, program.snapshot.digest) != program.snapshot.digest:
                self._forget(bot)
                self._digests[bot] = program.snapshot.digest

    async def admit(self, connection: Connection) -> None:
        """Take the connection of a process that is being started. A token works once."""
        expected = self._expected.pop(connection.hello.token, None)
        if expected is None:
            raise Refused("The token is wrong or has been used. Send ARENA_TOKEN, once.")
        expected.set_result(connection)

    def digest(self, bot: int) -> str | None:
        """That of a bot whose files are here."""
        return self._digests[bot] if bot in self._programs else None

    def pace(self, bot: int) -> Pace:
        if bot not in self._paces:
            self._paces[bot] = Pace(self.setup.max_tables, self.setup.clock.move_time_s)
        return self._paces[bot]

    def has_room(self, slot: Slot, alone: bool = False) -> bool:
        """Whether the slot can take another match; with `alone`, as its only one."""
        session = self._sessions.get(slot)
        if session is None or not session.ids or isinstance(session, PromptSession):
            return True
        # A guest cannot be restarted, so a failure must never cost it more than one match.
        most = 1 if alone or not session.process else session.connection.hello.tables
        pace = self.pace(slot.bot)
        least = _TABLES_BESIDE_PROMPTS if self.endpoint and not pace.has_failed else 1
        return len(session.ids) < min(most, max(least, pace.tables))

    async def session(self, slot: Slot, wanted: Collection[Slot]) -> Session:
        """The slot's session, started if need be, at the cost of none of the `wanted` slots.

        Raises BotFailure if the bot does not turn up.
        """
        session = self._sessions.pop(slot, None)
        if session and not session.ids and not session.alive:
            session.close()
            session = None
        if session is None and slot.bot in self._guests:
            session = self._guest(self._guests[slot.bot])
        if session is None:
            self._make_room(wanted)
            session = await self._start_unless_hopeless(slot.bot)
        self._sessions[slot] = session
        return session

    async def start(self, program: Program) -> Session:
        """Start a bot that has no slot yet, for the caller to close, or raise BotFailure."""
        if is_prompt(program):
            return self._prompt(program)
        try:
            self.launcher.prepare(program.snapshot)
        except BuildFailed as error:  # It was built before, or the run would not have begun.
            failure = BotFailure(FaultKind.NO_SHOW, "could no longer be built")
            failure.output = str(error)
            raise failure from None
        token, lines = secrets.token_urlsafe(16), None
        arrival: asyncio.Future[Connection]
        with ExitStack() as always, ExitStack() as on_failure:
            if settings := program.snapshot.manifest.lines:
                lines = await LineConnection.open(type(self.setup.game), settings)
                on_failure.callback(lines.close)
                process = self.launcher.launch_on_pipes(program.snapshot, lines.pipes.stdio)
                arrival = asyncio.create_task(lines.ready())
                on_failure.callback(arrival.cancel)
            else:
                arrival = self._expected[token] = asyncio.get_running_loop().create_future()
                always.callback(self._expected.pop, token, None)
                process = self.launcher.launch(program.snapshot, self.address, token)
            on_failure.callback(process.kill)
            stopwatch = Stopwatch(process, self.setup.clock.move_time_s)
            if reason := await self._failure_to_arrive(arrival, process, stopwatch, bool(lines)):
                failure = BotFailure(FaultKind.NO_SHOW, reason)
                failure.output = (lines.last_output() if lines else "") + await last_words(process)
                raise failure
            on_failure.pop_all()
        process.pause()
        return BotSession(arrival.result(), process, stopwatch)

    def drop(self, slot: Slot) -> None:
        self._sessions.pop(slot).close()

    def keep_only(self, rotations: Collection[int]) -> None:
        """End the launched processes that belong to any other rotation."""
        for slot, session in list(self._sessions.items()):
            if session.process and slot.rotation not in rotations:
                self.drop(slot)

    def close(self) -> None:
        """End every process. Guests stay connected."""
        launched = [(each, each.process) for each in self._sessions.values() if each.process]
        for _, process in launched:
            process.begin_to_kill()
        for session, _ in launched:
            session.close()
        self._sessions.clear()

    def _forget(self, bot: int) -> None:
        """Its key now means other files, as when one worker serves several runs."""
        for slot in [slot for slot in self._sessions if slot.bot == bot]:
            self.drop(slot)
        self._paces.pop(bot, None)
        self._failed_starts.pop(bot, None)

    def _prompt(self, program: Program) -> PromptSession:
        from arena.bots.prompts.endpoint import Endpoint  # Its library takes long to load.

        access = self.setup.models
        if not access.base_url:  # A run may be resumed where none is set.
            raise ModelUnavailable(f"{program.name} needs a language model. Set {URL_VARIABLE}.")
        self.endpoint = self.endpoint or Endpoint(access.base_url)
        return PromptSession(program, access, self.endpoint, self._on_tokens)

    def _guest(self, connection: Connection) -> BotSession:
        if connection.closed.is_set():
            raise BotFailure(FaultKind.NO_SHOW, "was no longer connected")
        return BotSession(connection, None, Stopwatch(None, self.setup.clock.move_time_s))

    def _make_room(self, wanted: Collection[Slot]) -> None:
        # Slots come round in a cycle, so of this job's, the last one used is needed latest.
        idle = [s for s, p in self._sessions.items() if p.process and not p.ids and s not in wanted]
        idle.sort(key=lambda slot: slot.bot not in self._programs)
        for slot in reversed(idle):
            most = _KEPT_PROCESSES if slot.bot in self._programs else _KEPT_FOR_OTHER_JOBS
            if len(self._sessions) < most and not _memory_is_short():
                break
            self.drop(slot)

    async def _start_unless_hopeless(self, bot: int) -> Session:
        failed = self._failed_starts.get(bot)
        if failed and failed.hopeless:
            raise failed.last.with_traceback(None)
        try:
            session = await self.start(self._programs[bot])
        except BotFailure as failure:
            in_a_row = 1 + (failed.in_a_row if failed else 0)
            self._failed_starts[bot] = _FailedStarts(in_a_row, time.monotonic(), failure)
            raise
        self._failed_starts.pop(bot, None)
        return session

    async def _failure_to_arrive(
        self,
        arrival: asyncio.Future[Connection],
        process: BotProcess,
        stopwatch: Stopwatch,
        is_on_lines: bool,
    ) -> str | None:
        allowed_s = self.setup.clock.start_time_s
        arrive, arrived = ("read its input",) * 2 if is_on_lines else ("connect", "connected")
        too_late = f"did not {arrive} within its start time of {seconds(allowed_s)}"
        while True:
            await asyncio.wait([arrival], timeout=TICK_S)
            if excess := process.survey():
                return f"{excess} while starting"
            if arrival.done():
                return too_late if stopwatch.lap() > allowed_s else None
            if death := await own_death(process):
                return f"{death} before it {arrived}"
            if stopwatch.overdue(allowed_s):
                return too_late


def _memory_is_short() -> bool:
    memory = psutil.virtual_memory()
    return memory.available < _SPARE_MEMORY_SHARE * memory.total
