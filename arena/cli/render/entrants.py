"""Naming a run's entrants, and saying which of them faulted."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from arena.cli.render.output import command, print_hints, say
from arena.cli.render.tables import one_line
from arena.games.options import assignments
from arena.protocol.record import FaultKind
from arena.store.bots import Version
from arena.store.faults import FaultCount
from arena.text import counted

_MOST_FAULTS_SHOWN = 8
_DID = {
    FaultKind.TIMEOUT: "ran out of time",
    FaultKind.ILLEGAL: "made an illegal move",
    FaultKind.CRASH: "crashed",
    FaultKind.NO_SHOW: "failed to start",
}


def entrant_labels(versions: Sequence[Version]) -> dict[int, str]:
    """Name each version, by its id, with its number and parameters where they tell something."""
    entered = Counter(version.name for version in versions)
    labels = {}
    for each in versions:
        name = str(each) if entered[each.name] > 1 else each.label
        labels[each.id] = one_line(" ".join([name, *assignments(each.params)]))
    return labels


def print_faults(
    faults: Sequence[FaultCount], labels: dict[int, str], tournament_id: int, db: str | None
) -> None:
    """Say who faulted, how often and why, and which command shows it."""
    for fault in faults[:_MOST_FAULTS_SHOWN]:
        label, matches = labels[fault.version.id], counted(fault.matches, "match", "matches")
        say()
        say(Text(f"{label} {_DID[fault.kind]} in {matches} ({fault.kind}).", "bold red"))
        stop = "" if fault.reason.endswith((".", "?", "!")) else "."
        say(f"In match {fault.match_id}, at move {fault.move}, it {fault.reason}{stop}")
        line = command("replay", fault.match_id, "--seat", fault.seat, db=db)
        debug = command("bot", "debug", fault.version, fault.match_id, "--seat", fault.seat, db=db)
        print_hints([("See it, with the bot's log", line), ("Step through it", debug)])
    if rest := faults[_MOST_FAULTS_SHOWN:]:
        say()
        line = command("matches", "--tournament", tournament_id, "--faults", db=db)
        print_hints([(counted(sum(fault.count for fault in rest), "more fault"), line)])
