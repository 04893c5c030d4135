"""What `arena bot debug` prints."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from arena.authoring.debug.rerun import Decision, Failure, Listener, PythonRerun, Rerun
from arena.authoring.shared_state import shared_state_advice
from arena.cli.render.output import coloured, command, console, print_hints, print_json, say
from arena.cli.render.position import print_position
from arena.games.options import assignments
from arena.protocol.record import Fault, FaultKind
from arena.text import counted, printable, seconds


class Narrator(Listener):
    """Gives each move a line, after what the bot printed; or shows one move in full."""

    def __init__(self, stop_at: int | None) -> None:
        self._stop_at = stop_at

    def asking(self, move: int, view: Any, legal: Sequence[Any], new_events: Sequence[Any]) -> None:
        if move == self._stop_at:
            say(f"At move {move}, its turn holds:")
            print_position(view, legal, new_events)
            say()

    def answered(self, decision: Decision) -> None:
        if self._stop_at not in (None, decision.move):
            return
        line = Text(f"move {decision.move:<4} ", "dim")
        line += coloured(printable(repr(decision.action)))
        if decision.differs:
            line += coloured(printable(f"  in the match: {decision.recorded!r}"), "yellow")
        elif decision.recorded is None:
            line.append("  in the match: a fault", "yellow")
        console().print(line, soft_wrap=True)


def print_opening(rerun: Rerun) -> None:
    recording, name = rerun.recording, rerun.program.name
    facts = [recording.game.title, f"{name} in seat {rerun.seat}", *assignments(rerun.params)]
    say(Text.assemble((f"Match {recording.id}", "bold"), printable(f" · {' · '.join(facts)}")))
    if fault := rerun.old_fault:
        say(f"In the match, at move {fault.move}, the seat {fault.reason.rstrip('.')}.", "dim")
    say()


def print_ending(
    rerun: Rerun, stop_at: int | None, typed: str, db: str | None, server: str | None
) -> None:
    changed = [decision.move for decision in rerun.decisions if decision.differs]
    failure, old = rerun.failure, rerun.old_fault
    if failure:
        _print_failure(rerun, failure)
    elif rerun.decisions:
        say()
        say(_comparison(len(rerun.decisions), changed))
    if old and not failure and stop_at in (None, old.move):
        say(_absence(rerun, old), "yellow")
    elif not (failure or rerun.decisions):
        say("The seat was never asked for a move.")
    worth_a_look = (failure and failure.move) or next(iter(changed), None)
    if worth_a_look and worth_a_look != stop_at:
        words = ("bot", "debug", typed, rerun.recording.id, "--move", worth_a_look)
        print_hints([("See that turn", command(*words, db=db, server=server))])


def print_as_json(rerun: Rerun) -> None:
    failure = rerun.failure
    print_json(
        {
            "match": rerun.recording.id,
            "seat": rerun.seat,
            "asked": len(rerun.decisions),
            "differences": [
                {"move": each.move, "played": repr(each.action), "recorded": repr(each.recorded)}
                for each in rerun.decisions
                if each.differs
            ],
            "fault": failure
            and {"kind": failure.kind, "move": failure.move, "reason": failure.reason},
        }
    )


def _print_failure(rerun: Rerun, failure: Failure) -> None:
    name, old = rerun.program.name, rerun.old_fault
    again = old and old.kind is failure.kind and failure.move in (None, old.move)
    likewise = ", as in the match" if again else ""
    if failure.kind is FaultKind.ILLEGAL or not isinstance(rerun, PythonRerun):
        when = f"At move {failure.move}" if failure.move else "At the start"
        words = f"{when}{likewise}, {name} {failure.reason.rstrip('.')}"
        say(coloured(printable(words if words.endswith("?") else f"{words}."), "bold red"))
        return
    console().print(printable(failure.reason), soft_wrap=True)
    when = f"at move {failure.move}" if failure.move else "in end()"
    when = "while loading" if failure.kind is FaultKind.NO_SHOW else when
    say()
    say(f"{name} crashes {when}{likewise}.", "bold red")


def _comparison(asked: int, changed: Sequence[int]) -> str:
    if not changed:
        return f"No move differs from the match, in {counted(asked, 'turn')}."
    return (
        f"It plays differently in {len(changed):,} of {counted(asked, 'turn')}, first at move "
        f"{changed[0]}. After each, the match goes on as it was recorded."
    )


def _absence(rerun: Rerun, old: Fault) -> str:
    """Explain a fault of the match that did not come again."""
    is_python = isinstance(rerun, PythonRerun)
    if old.kind is FaultKind.TIMEOUT and rerun.decisions and is_python:
        last = rerun.decisions[-1]
        return f"There is no clock here. Move {last.move} took {seconds(last.time_s, 2)}."
    if rerun.program.snapshot.digest != rerun.recording.bots[rerun.seat].digest:
        return (
            "The fault is gone. The seat forfeited there, so the recording has no more for it. "
            "Here it plays this match alone; arena bot check tries it among others."
        )
    if not is_python:
        return f"The fault did not come again in this match alone. {shared_state_advice(False)}"
    return (
        "The fault did not come again, though the files are the same. Here the bot plays this "
        f"match alone. {shared_state_advice(is_python=True)}\n"
        "Other causes are chance that is not from self.rng, the sandbox and its limits, and a "
        "file outside the bot's snapshot."
    )
