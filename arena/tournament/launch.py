"""From a request to a run that is ready to play, alike for the command line and for Python.

The store is imported late, so that the workers start while it loads.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

from arena.errors import ArenaError, InputError
from arena.referee.job import Setup
from arena.text import listed
from arena.tournament.request import ComparisonRequest, Request, read_request
from arena.tournament.resolve import Conditions, Resolved, resolve, stored_conditions
from arena.tournament.token_budget import BudgetSpent, TokenBudget
from arena.workers.contract import Workers

if TYPE_CHECKING:
    from arena.store.engine.database import Database
    from arena.store.tournaments import Tournament
    from arena.tournament.compare import CompareRun
    from arena.tournament.run import OnProgress, Run
    from arena.tournament.scheduled import ScheduledRun

R = TypeVar("R", bound="Run", covariant=True)
Notify = Callable[[str], None]
"""Tells the user something that is no part of the result."""

_FREE_ON_RESUME = ("workers", "cluster", "sandbox", "max-time", "max-matches", "token-budget")


class Plan(Protocol[R]):
    """A run that is checked, and not yet stored."""

    @property
    def notes(self) -> Sequence[str]:
        """What to tell the user before the matches start."""

    def store(self, database: "Database") -> R: ...


@dataclass(frozen=True)
class Launch(Generic[R]):
    """A stored run, whose database is open."""

    run: R
    conditions: Conditions
    notify: Notify
    deadline: float = math.inf
    started: AbstractContextManager[Workers] | None = None
    """What `Conditions.head_start` gave."""
    token_budget: int | None = None

    def play(self, on_progress: "OnProgress") -> None:
        """However this ends, `run.tournament` then says how far the run got."""
        from arena.store.model_usage import usage_in
        from arena.store.tournaments import get_tournament

        run = self.run
        run.notify, run.token_budget = self.notify, TokenBudget(self.token_budget)
        try:
            with self.started or self.conditions.open_workers(self.notify) as workers:
                run.tournament = run.play(workers, on_progress, self.deadline)
            if run.has_more:
                with self.conditions.open_workers(self.notify) as workers:
                    run.tournament = run.play(workers, on_progress, self.deadline)
        except (KeyboardInterrupt, ArenaError) as stop:
            with suppress(ArenaError):
                run.tournament = get_tournament(run.database, run.tournament.id)
            if not isinstance(stop, BudgetSpent):
                raise
            self.notify(str(stop))
        finally:
            with suppress(ArenaError):
                for bot, tokens in usage_in(run.database, run.tournament.id).items():
                    self.notify(f"{bot} has used {tokens} in this run.")


@contextmanager
def launch_new(
    request: Request,
    make_plan: Callable[[Resolved], Plan[R]],
    db: str | None,
    notify: Notify,
    began: float,
) -> Iterator[Launch[R]]:
    """`began` is the time.monotonic from which --max-time counts."""
    asked = resolve(request, db)
    with asked.conditions.head_start() as started:
        from arena.store.opening import open_database

        plan = make_plan(asked)
        for note in filter(None, [*plan.notes, asked.conditions.notice]):
            notify(note)
        with open_database(db, create=True) as database:
            run = plan.store(database)
            yield Launch(
                run,
                asked.conditions,
                notify,
                request.deadline(began),
                started,
                request.token_budget,
            )


@contextmanager
def launch_resumed(
    given: Mapping[str, object],
    command: str,
    which: int | bool,
    kind: "Callable[[Database, Tournament, Setup], R]",
    db: str | None,
    notify: Notify,
    began: float,
) -> Iterator[Launch[R]]:
    """`given` is every flag, or None for one that was left out. Most must be.

    `which` is an id, or True for the command's latest run that can go on.
    """
    from arena.store.opening import open_database
    from arena.store.tournaments import find_resumable

    _refuse_changes(given)
    limit, others = ComparisonRequest.take(given)
    request = read_request(others)
    with open_database(db) as database:
        wanted = None if which is True else which
        stored = find_resumable(database, command, wanted, undecided=bool(limit.max_matches))
        yield launch_stored(database, stored, kind, request, notify, began)


def launch_stored(
    database: "Database",
    stored: "Tournament",
    kind: "Callable[[Database, Tournament, Setup], R]",
    machine: Request,
    notify: Notify,
    began: float = 0.0,
) -> Launch[R]:
    conditions = stored_conditions(stored, machine)
    if conditions.notice:
        notify(conditions.notice)
    run = kind(database, stored, conditions.setup)
    return Launch(run, conditions, notify, machine.deadline(began), None, machine.token_budget)


def launch_tournament(
    given: Mapping[str, object],
    config: Path | None,
    resume: int | bool,
    db: str | None,
    notify: Notify,
    began: float,
) -> "AbstractContextManager[Launch[ScheduledRun]]":
    """`resume` is a tournament's id, or True for the latest that is unfinished."""
    if resume is False:
        return launch_new(read_request(given, config), _plan_tournament, db, notify, began)
    from arena.tournament.scheduled import ScheduledRun

    given = {**given, "config": config}
    return launch_resumed(given, "tournament", resume, ScheduledRun, db, notify, began)


def launch_comparison(
    given: Mapping[str, object], resume: int | bool, db: str | None, notify: Notify, began: float
) -> "AbstractContextManager[Launch[CompareRun]]":
    """`given` has NEW and OLD as its `bots`."""
    own, others = ComparisonRequest.take(given)
    if resume is not False:
        from arena.tournament.compare import CompareRun

        kind = partial(CompareRun, most=own.max_matches)
        return launch_resumed(given, "compare", resume, kind, db, notify, began)
    request = read_request(others)
    if len(request.bots) != 2:
        raise InputError("Name two bots, the new one first: arena compare --game GAME NEW OLD")

    def plan(asked: Resolved) -> "Plan[CompareRun]":
        from arena.tournament.compare import plan_comparison

        return plan_comparison(asked, own.margin)

    return launch_new(own.added_to(request), plan, db, notify, began)


def _plan_tournament(asked: Resolved) -> "Plan[ScheduledRun]":
    from arena.tournament.plan import plan_tournament

    return plan_tournament(asked)


def _refuse_changes(given: Mapping[str, object]) -> None:
    free = [key for key in _FREE_ON_RESUME if key in given]
    if fixed := [
        f"--{key}" for key, value in given.items() if value is not None and key not in free
    ]:
        raise InputError(
            "A run resumes with the settings that it began with, so leave out "
            f"{listed(fixed).replace('--options', '--option')}. "
            f"Only {listed(f'--{key}' for key in free)} can change."
        )
