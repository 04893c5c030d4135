"""The door: a request becomes one checked, typed value, and nothing behind it looks up a name."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from arena.bots.inspection import inspect_bots
from arena.bots.prompts.access import ADVISED_MOVE_TIME_S, LEAST_MOVE_TIME_S, is_prompt
from arena.bots.sandbox.limits import Limits
from arena.bots.sandbox.mode import SandboxMode, choose_sandbox
from arena.errors import InputError
from arena.games.chance import SEED_BYTES, derive
from arena.games.contract import AnyGame
from arena.referee.job import Job, Setup
from arena.text import seconds
from arena.tournament.field import Entry, resolve_bot
from arena.tournament.request import Request
from arena.workers.choosing import open_workers
from arena.workers.cluster.client import require_dask
from arena.workers.contract import Workers
from arena.workers.in_process.workers import InProcessWorkers, require_python
from arena.workers.local import default_worker_count

if TYPE_CHECKING:
    from arena.store.tournaments import Tournament


@dataclass(frozen=True)
class Conditions:
    """How matches are to be played, and where."""

    setup: Setup
    sandbox: SandboxMode
    notice: str | None = None
    """Says that bots are trusted, when the user has not asked for that."""
    workers: int | None = None
    cluster: str | None = None
    in_process: bool = False

    @property
    def game(self) -> AnyGame:
        return self.setup.game

    @property
    def settings(self) -> dict[str, object]:
        """What a tournament must store of them, beyond its ladder."""
        return {
            "start_time_s": self.setup.clock.start_time_s,
            "memory_bytes": self.setup.limits.memory_bytes,
            "sandbox": self.sandbox,
            **({"in_process": True} if self.in_process else {}),
        }

    def inspect(self, entries: Iterable[Entry]) -> list[str]:
        """Refuse any bot that is bad input, and return a notice for each that fails on import."""
        setup, programs = self.setup, [entry.program for entry in entries]
        if self.in_process:
            require_python(programs)
        for program in filter(is_prompt, programs) if self.cluster else ():
            raise InputError(
                f"{program.name} is a prompt, which waits for a model and needs no cluster. "
                "Leave --cluster out."
            )
        # Bots that are bound for a cluster's sandboxes must not run here without one.
        may_run_here = not self.cluster or setup.limits.sandbox or self.sandbox == "off"
        limits = setup.limits if may_run_here else None
        return inspect_bots(
            programs, self.game.name, limits, setup.clock.start_time_s, setup.models
        )

    def open_workers(self, notify: Callable[[str], None]) -> AbstractContextManager[Workers]:
        if self.in_process:
            return InProcessWorkers(self.workers or default_worker_count())
        return open_workers(self.workers, self.cluster, [self.game], self.sandbox, notify)

    @contextmanager
    def head_start(self) -> Iterator[AbstractContextManager[Workers] | None]:
        """Have this machine's workers get ready while the caller loads the store.

        A cluster is left until the run is stored, so that it can be resumed if that fails.
        """
        if self.cluster:
            yield None
            return
        with ExitStack() as running:
            workers = running.enter_context(self.open_workers(lambda _: None))
            for _ in range(workers.count):
                workers.submit(Job(self.setup, {}, ()))

            @contextmanager
            def taken_over() -> Iterator[Workers]:
                with running:
                    yield workers

            yield taken_over()


@dataclass(frozen=True)
class Resolved:
    """A request whose game, table, clock and bots are found and checked. Nothing is stored."""

    request: Request
    """For the settings that needed no looking up."""
    conditions: Conditions
    bots: tuple[Entry, ...]
    """As named, in order."""
    seed: bytes
    import_failures: tuple[str, ...]

    def notes(self, entries: Iterable[Entry] | None = None) -> list[str]:
        """What to tell the user about these bots, or those named, before the matches start."""
        notes = [note for entry in entries or self.bots for note in entry.notes]
        return list(dict.fromkeys([*notes, *self.import_failures]))


def resolve(request: Request, db: str | None = None) -> Resolved:
    """Raise InputError for all that is wrong with a request. `db` is only read, if at all."""
    conditions = _conditions(request.rules(), request)
    if request.in_process:
        if request.memory_bytes:
            raise InputError("--in-process cannot limit a bot's memory, so not with --memory.")
        _refuse_a_competition(db)
    game_name = conditions.game.name
    bots = tuple(resolve_bot(typed, game_name, db, request.folder) for typed in request.bots)
    failures = tuple(conditions.inspect(bots))
    bots = tuple(_with_clock_advice(entry, request.move_time_s) for entry in bots)
    return Resolved(request, conditions, bots, make_seed(request.seed), failures)


def stored_conditions(tournament: "Tournament", machine: Request | None = None) -> Conditions:
    """Those that a tournament began with. `machine` may choose other workers or sandboxing."""
    ladder, settings, machine = tournament.ladder, tournament.settings, machine or Request()
    request = Request.model_construct(
        move_time_s=ladder.move_time_s,
        bank_s=ladder.bank_s,
        start_time_s=settings["start_time_s"],
        memory_bytes=settings["memory_bytes"],
        sandbox=machine.sandbox or settings["sandbox"],
        workers=machine.workers,
        cluster=machine.cluster,
        models=machine.models,
        in_process=settings.get("in_process") and not (machine.sandbox or machine.cluster),
    )
    return _conditions(ladder.rules(), request)


def conditions_for(game: AnyGame, move_time_s: float, bank_s: float) -> Conditions:
    """The usual ones, at a table and a clock that are settled."""
    return _conditions(game, Request.model_construct(move_time_s=move_time_s, bank_s=bank_s))


def make_seed(text: str | None) -> bytes:
    if text is None:
        return secrets.token_bytes(SEED_BYTES)
    return derive(text.encode(errors="surrogatepass"), "seed")


def _with_clock_advice(entry: Entry, move_time_s: float) -> Entry:
    if not is_prompt(entry.program) or move_time_s >= LEAST_MOVE_TIME_S:
        return entry
    note = (
        f"{entry.program.name} waits for a language model, and will probably run out of time at "
        f"{seconds(move_time_s)} a move. Give it longer: --move-time {ADVISED_MOVE_TIME_S}s"
    )
    return replace(entry, notes=(*entry.notes, note))


def _conditions(game: AnyGame, request: Request) -> Conditions:
    mode = request.sandbox or "auto"
    if request.in_process:
        if mode == "on" or request.cluster:
            other = "--cluster" if request.cluster else "--sandbox on"
            raise InputError(f"--in-process runs bots here and unconfined, so not with {other}.")
        mode = "off"
    # On a cluster the mode is for each worker to meet, and bots are only inspected here.
    sandboxed, notice = choose_sandbox("auto" if request.cluster and mode == "on" else mode)
    limits = Limits(sandboxed, request.memory_bytes or Limits.memory_bytes)
    if request.cluster:
        require_dask()
        notice = None
    setup = Setup(game, request.clock, limits, models=request.models)
    return Conditions(
        setup, mode, notice, request.workers, request.cluster, bool(request.in_process)
    )


def _refuse_a_competition(db: str | None) -> None:
    from arena.store.competition.accounts import list_accounts
    from arena.store.opening import NoDatabase, open_database

    with suppress(NoDatabase), open_database(db) as database:
        if list_accounts(database):
            raise InputError(
                "This database hosts a competition, and --in-process would run bots beside it with "
                "no sandbox. Leave that flag out, or name another database with --db."
            )
