"""The process that plays trials, one after another. Its bots and any installer end with it."""

import secrets
import select
import signal
import threading
from contextlib import ExitStack, suppress
from typing import NamedTuple

from arena.authoring.check import Trial, check_bot
from arena.bots.inspection import inspect_bots
from arena.bots.process.launcher import Launcher
from arena.bots.prompts.access import ModelUnavailable, Tokens, is_prompt
from arena.bots.source.snapshot import Program
from arena.errors import ArenaError, InputError
from arena.games.chance import SEED_BYTES
from arena.referee.job import Setup
from arena.text import counted, seconds
from arena.tournament.token_budget import BudgetSpent
from arena.workers.child import Parent


class Outcome(NamedTuple):
    passed: bool | None
    """None if the model could not be reached, so that the trial must be played again."""
    report: str
    """For the team."""
    tokens: Tokens = Tokens()
    match_s: float | None = None


def judge(program: Program, setup: Setup, tokens_left: int, launcher: Launcher) -> Outcome:
    spent = Tokens()

    def count(so_far: Tokens) -> None:
        nonlocal spent
        if (spent := so_far).total > tokens_left:
            raise BudgetSpent

    if is_prompt(program) and not setup.models.base_url:
        return Outcome(False, "This competition takes no prompt bots.")
    try:
        start_time_s = setup.clock.start_time_s
        inspect_bots([program], setup.game.name, setup.limits, start_time_s, setup.models, launcher)
    except InputError as error:
        return Outcome(False, str(error))
    try:
        if is_prompt(program) and tokens_left <= 0:
            raise BudgetSpent
        seed = secrets.token_bytes(SEED_BYTES)
        trial = check_bot(program, setup, seed, brief=True, on_tokens=count, launcher=launcher)
    except BudgetSpent:
        return Outcome(False, "The team's budget of tokens is spent.", spent)
    except ModelUnavailable as error:
        return Outcome(None, str(error), spent)
    if trial.faults:
        return Outcome(False, _first_fault(trial), spent)
    report = (
        f"It played {counted(len(trial.matches), 'match', 'matches')} without a fault. Its slowest "
        f"move took {seconds(trial.slowest_s)} of the {seconds(setup.clock.move_time_s)} allowed."
    )
    report += f" It used {spent}." * bool(spent.total)
    return Outcome(True, report, spent, trial.time_s / len(trial.matches))


def _first_fault(trial: Trial) -> str:
    match, fault = trial.faults[0]
    output = "".join(entry.text for entry in match.own.log).strip()
    return (
        f"In trial match {match.number}, at move {fault.move}, it {fault.reason.rstrip('.')} "
        f"({fault.kind}).\n\n{output}"
    ).rstrip()


def _stop_when_input_closes(parent: Parent) -> None:
    hang_up = select.poll()
    hang_up.register(parent.fileno(), 0)
    hang_up.poll()
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def main() -> None:
    parent = Parent()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    launchers: dict[str, Launcher] = {}
    with suppress(KeyboardInterrupt, EOFError), ExitStack() as cleanup:
        threading.Thread(target=_stop_when_input_closes, args=(parent,), daemon=True).start()
        try:
            while True:
                program, setup, tokens_left = parent.receive()
                if (game := setup.game.name) not in launchers:
                    launchers[game] = cleanup.enter_context(Launcher(setup.limits, game))
                parent.send(tuple(judge(program, setup, tokens_left, launchers[game])))
        except ArenaError as error:
            parent.send(ArenaError(str(error)))
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Nothing may cut the clean-up short.


if __name__ == "__main__":
    main()
