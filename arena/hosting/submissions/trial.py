"""The process of a submission's trial. Its bots and any installer end with it."""

import os
import secrets
import signal
import threading
from contextlib import suppress
from typing import NamedTuple

from arena.authoring.check import Trial, check_bot
from arena.bots.inspection import inspect_bots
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


def judge(program: Program, setup: Setup, tokens_left: int = 0) -> Outcome:
    spent = Tokens()

    def count(so_far: Tokens) -> None:
        nonlocal spent
        if (spent := so_far).total > tokens_left:
            raise BudgetSpent

    if is_prompt(program) and not setup.models.base_url:
        return Outcome(False, "This competition takes no prompt bots.")
    try:
        inspect_bots(
            [program], setup.game.name, setup.limits, setup.clock.start_time_s, setup.models
        )
    except InputError as error:
        return Outcome(False, str(error))
    try:
        if is_prompt(program) and tokens_left <= 0:
            raise BudgetSpent
        seed = secrets.token_bytes(SEED_BYTES)
        trial = check_bot(program, setup, seed, brief=True, on_tokens=count)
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
    return Outcome(True, report + f" It used {spent}." * bool(spent.total), spent)


def _first_fault(trial: Trial) -> str:
    match, fault = trial.faults[0]
    output = "".join(entry.text for entry in match.own.log).strip()
    return (
        f"In trial match {match.number}, at move {fault.move}, it {fault.reason.rstrip('.')} "
        f"({fault.kind}).\n\n{output}"
    ).rstrip()


def _stop_when_input_closes(parent: Parent) -> None:
    os.read(parent.fileno(), 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def main() -> None:
    parent = Parent()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt, EOFError):
        program, setup, tokens_left = parent.receive()
        threading.Thread(target=_stop_when_input_closes, args=(parent,), daemon=True).start()
        try:
            outcome: object = tuple(judge(program, setup, tokens_left))
        except ArenaError as error:
            outcome = ArenaError(str(error))
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The input closes once the answer is read.
        parent.send(outcome)


if __name__ == "__main__":
    main()
