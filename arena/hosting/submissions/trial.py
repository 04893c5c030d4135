"""The process of a submission's trial. Its bots and any installer end with it."""

import os
import secrets
import signal
import threading
from contextlib import suppress

from arena.authoring.check import Trial, check_bot
from arena.bots.inspection import inspect_bots
from arena.bots.source.snapshot import Program
from arena.errors import ArenaError, InputError
from arena.games.chance import SEED_BYTES
from arena.referee.job import Setup
from arena.text import counted, seconds
from arena.workers.child import Parent


def judge(program: Program, setup: Setup) -> tuple[bool, str]:
    """Return whether the bot passes, and the report for its team."""
    try:
        inspect_bots([program], setup.game.name, setup.limits, setup.clock.start_time_s)
    except InputError as error:
        return False, str(error)
    trial = check_bot(program, setup, secrets.token_bytes(SEED_BYTES), brief=True)
    if trial.faults:
        return False, _first_fault(trial)
    return True, (
        f"It played {counted(len(trial.matches), 'match', 'matches')} without a fault. Its slowest "
        f"move took {seconds(trial.slowest_s)} of the {seconds(setup.clock.move_time_s)} allowed."
    )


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
        program, setup = parent.receive()
        threading.Thread(target=_stop_when_input_closes, args=(parent,), daemon=True).start()
        try:
            outcome: object = judge(program, setup)
        except ArenaError as error:
            outcome = ArenaError(str(error))
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The input closes once the answer is read.
        parent.send(outcome)


if __name__ == "__main__":
    main()
