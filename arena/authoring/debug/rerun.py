"""Running a bot in this process on the turns that a seat was sent in a recorded match."""

import bdb
import io
import pdb
import sys
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, nullcontext, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

from arena.authoring.debug.recording import Recording
from arena.bots.source.manifest import MANIFEST
from arena.bots.source.requirements import installed
from arena.bots.source.snapshot import Program, extract
from arena.bots.system import writable_cache
from arena.errors import InputError
from arena.games.chance import Chance
from arena.games.contract import IllegalAction
from arena.games.match import Match
from arena.protocol.feed import Feed
from arena.protocol.record import FaultKind
from arena.protocol.v1.referee_pb2 import Turn
from arena.tournament.field import Entry
from arena_sdk._loader import NotABot, explain, load_bot
from arena_sdk._seat import Seat


class Decision(NamedTuple):
    move: int
    action: Any
    recorded: Any
    """None where the seat faulted in the match."""
    time_s: float

    @property
    def differs(self) -> bool:
        return self.recorded is not None and self.action != self.recorded


class Failure(Exception):
    """The bot's own fault. `reason` is a traceback for a crash, else words that follow its name."""

    def __init__(self, kind: FaultKind, move: int | None, reason: str) -> None:
        super().__init__(reason)
        self.kind, self.move, self.reason = kind, move, reason


class Listener:
    def asking(self, move: int, view: Any, legal: Sequence[Any], new_events: Sequence[Any]) -> None:
        """Hear of a turn just before the bot gets it."""

    def answered(self, decision: Decision) -> None:
        """Hear of its answer."""


@contextmanager
def main_file(entry: Entry) -> Iterator[Path]:
    """Give the file with the bot's class: the author's own if a path was named, else a copy."""
    snapshot = entry.program.snapshot
    main = str(snapshot.manifest.main)
    if (path := entry.path) and path.is_dir():
        yield path / main
    elif path:
        yield path.with_name(main) if path.name == MANIFEST else path
    else:
        with tempfile.TemporaryDirectory(prefix="arena-debug-") as folder:
            extract(snapshot, Path(folder))
            yield Path(folder, main)


@contextmanager
def _importable_requirements(program: Program) -> Iterator[None]:
    """Put what the bot declares where a match has it: ahead of the packages beside Arena."""
    with tempfile.TemporaryDirectory(prefix="arena-debug-") as spare:
        if wanted := program.snapshot.manifest.requirements:
            folder = installed(wanted, writable_cache("requirements", Path(spare)))
            is_stdlib = [not entry.endswith("-packages") for entry in sys.path]
            sys.path.insert([*is_stdlib, False].index(False), str(folder))
        yield


class Rerun(ABC):
    """Whatever the bot answers, the match goes on as it was recorded."""

    def __init__(self, recording: Recording, seat: int, program: Program) -> None:
        self.recording, self.seat, self.program = recording, seat, program
        self.params = {**recording.bots[seat].params, **program.params}
        self.old_fault = recording.record.seats[seat].fault
        self.decisions: list[Decision] = []
        self.failure: Failure | None = None
        self._actions = recording.record.actions(recording.game)

    @abstractmethod
    def run(self, stop_at: int | None, listener: Listener) -> None:
        """Go as far as `stop_at`, a fault of the bot's, or the end of what the seat was asked."""

    def _decision(self, move: int, action: Any, time_s: float) -> Decision:
        faulted = self.old_fault and move == self.old_fault.move
        return Decision(move, action, None if faulted else self._actions[move - 1], time_s)


class PythonRerun(Rerun):
    def __init__(self, recording: Recording, seat: int, program: Program, file: Path) -> None:
        super().__init__(recording, seat, program)
        self.file, seed = file, recording.record.seed
        self._feed = Feed(Match(recording.game, Chance(seed)), seed)

    def run(self, stop_at: int | None, listener: Listener) -> None:
        sys.dont_write_bytecode = True  # Or a quick edit could be missed, and the folder littered.
        try:
            with _importable_requirements(self.program), chdir(self.file.parent):
                self._run(stop_at, listener)
        except Failure as failure:
            self.failure = failure
        except bdb.BdbQuit:
            raise KeyboardInterrupt from None

    def post_mortem(self) -> None:
        if self.failure and (crash := self.failure.__cause__):
            pdb.post_mortem(crash.__traceback__)

    def _run(self, stop_at: int | None, listener: Listener) -> None:
        bot = self._load()
        for move, turn in self._turns():
            codec = bot.story.codec
            view, legal = codec.decode_view(turn.view), codec.decode_choices(turn.choices)
            listener.asking(move, view, legal, [*map(codec.decode_event, turn.events)])
            with nullcontext() if stop_at in (None, move) else _muted():
                self.decisions.append(self._decide(bot, move, turn))
            listener.answered(self.decisions[-1])
            if move == stop_at:
                return
        if not self.old_fault:
            seats = enumerate(self.recording.record.seats)
            self._feed.match.forfeited.update(seat for seat, each in seats if each.fault)
            with _bot_code(None):
                bot.end(self._feed.end(self.seat))

    def _load(self) -> Seat:
        game = self.recording.game
        with _bot_code(None, FaultKind.NO_SHOW):
            bot_class = load_bot(self.file)
        if bot_class.game not in (None, game.name):
            raise InputError(
                f"{self.program.name} is a bot for {bot_class.game}, but match "
                f"{self.recording.id} is one of {game.name}."
            )
        with _bot_code(None, FaultKind.NO_SHOW):
            bot_class.load()
        return Seat(bot_class, self._feed.start(self.seat, self.params), game)

    def _turns(self) -> Iterator[tuple[int, Turn]]:
        """The seat's turns, with the clock as it stood in the match."""
        recording, bank_s = self.recording, self.recording.bank_s
        times_s = [*recording.record.times_s(), 0.0]
        for move, turn in self._feed.retell(self._actions, self.seat):
            if move > recording.record.last_move(self.seat):
                continue
            turn.move_time_s, turn.bank_s = recording.move_time_s, bank_s
            yield move, turn
            bank_s = max(0.0, bank_s - max(0.0, times_s[move - 1] - recording.move_time_s))

    def _decide(self, bot: Seat, move: int, turn: Turn) -> Decision:
        began = time.perf_counter()
        with _bot_code(move):
            answer = bot.act(turn)
        time_s = time.perf_counter() - began
        try:
            action = bot.as_received(answer)
            if objection := self._feed.match.state.objection(action):
                raise IllegalAction(objection)
        except IllegalAction as error:
            raise Failure(FaultKind.ILLEGAL, move, str(error)) from None
        return self._decision(move, action, time_s)


@contextmanager
def _bot_code(move: int | None, kind: FaultKind = FaultKind.CRASH) -> Iterator[None]:
    try:
        yield
    except (NotABot, bdb.BdbQuit):
        raise
    except (Exception, SystemExit) as error:
        raise Failure(kind, move, explain(error)) from error


@contextmanager
def _muted() -> Iterator[None]:
    """Skip a bot's prints and breakpoints."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook
