"""A submission's trial, as a process: it reads a pickled bot and writes back a pickled outcome.

It stops, and takes its bots and any installer with it, when its input closes.
"""

import os
import pickle
import secrets
import signal
import sys
import threading
from contextlib import suppress

from arena.authoring.check import Trial, check_bot
from arena.bots.inspection import inspect_bots
from arena.bots.source.snapshot import Program
from arena.errors import ArenaError, InputError
from arena.games.chance import SEED_BYTES
from arena.referee.job import Setup
from arena.text import counted, seconds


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
    played, fault = trial.faults[0]
    output = "".join(entry.text for entry in played.own.log).strip()
    return (
        f"In trial match {played.number}, at move {fault.move}, it {fault.reason.rstrip('.')} "
        f"({fault.kind}).\n\n{output}"
    ).rstrip()


def _stop_when_input_closes() -> None:
    os.read(0, 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def main() -> None:
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A plug-in game that prints must not garble the outcome.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt, EOFError, BrokenPipeError, pickle.UnpicklingError), output:
        program, setup = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_stop_when_input_closes, daemon=True).start()
        try:
            pickle.dump(judge(program, setup), output)
        except ArenaError as error:
            pickle.dump(ArenaError(str(error)), output)


if __name__ == "__main__":
    main()
