"""What `arena compare` prints before, during and after its matches."""

from rich.text import Text

from arena.cli.render.entrants import entrant_labels, faults_json, print_faults
from arena.cli.render.ladders import conditions_in_words
from arena.cli.render.output import command, print_hints, print_json, say
from arena.ratings.comparison import Difference, Verdict
from arena.store.engine.database import Database
from arena.store.faults import fault_summary
from arena.text import counted, listed, printable
from arena.tournament.compare import CompareRun

_HEADLINES = {
    Verdict.BETTER: ("{new} is better than {old}.", "bold green"),
    Verdict.WORSE: ("{new} is worse than {old}.", "bold red"),
    Verdict.WITHIN_MARGIN: ("{new} and {old} are within {margin:g} Elo of each other.", "bold"),
    Verdict.UNDECIDED: (
        "Undecided: the matches ran out before the answer was sure.",
        "bold yellow",
    ),
}


def print_opening(database: Database, run: CompareRun, *, stderr: bool) -> None:
    labels, ladder = entrant_labels(run.entrants), run.tournament.ladder
    question = f"Is {labels[run.new.id]} better than {labels[run.old.id]}"
    say(Text(f"{question} at {printable(ladder.rules().title)}?", "bold"), stderr=stderr)
    say(conditions_in_words(ladder), "dim", stderr=stderr)
    say(f"Opponents: {listed(labels[each.id] for each in run.opponents)}", "dim", stderr=stderr)


def so_far(run: CompareRun) -> str:
    return _in_words(run.test.difference()) if run.matches else ""


def print_stop(run: CompareRun) -> None:
    found = f": {so_far(run)}" if run.matches else ""
    say(f"\nStopped after {_matches(run)}{found}.", "yellow", stderr=True)


def print_verdict(database: Database, run: CompareRun, db: str | None) -> None:
    labels, verdict = entrant_labels(run.entrants), run.test.verdict
    headline, style = _HEADLINES[verdict]
    say()
    say(
        headline.format(new=labels[run.new.id], old=labels[run.old.id], margin=run.plan.margin_elo),
        style,
    )
    say(f"The difference is {so_far(run)}, after {_matches(run)}.")
    if verdict is Verdict.UNDECIDED:
        say("For an answer, raise --max-matches or widen --margin.")
    faults = fault_summary(database, run.tournament.id)
    print_faults(faults, labels, run.tournament.id, db)
    say()
    if faults:
        say("Each fault counted as a loss, so mend the faults before you trust this.", "yellow")
    losses = ("--tournament", run.tournament.id, "--bot", run.new, "--lost")
    print_hints([("See the losses", command("matches", *losses, db=db))])


def print_as_json(database: Database, run: CompareRun) -> None:
    elo, low, high = (None if x is None else round(x, 2) for x in run.test.difference())
    print_json(
        {
            "verdict": run.test.verdict.value,
            "elo": elo,
            "low": low,
            "high": high,
            "matches": run.matches,
            "margin": run.plan.margin_elo,
            "new": {"bot": run.new.name, "version": run.new.number},
            "old": {"bot": run.old.name, "version": run.old.number},
            "tournament": run.tournament.id,
            "faults": faults_json(fault_summary(database, run.tournament.id)),
        }
    )


def _matches(run: CompareRun) -> str:
    return counted(run.matches, "match", "matches")


def _in_words(difference: Difference) -> str:
    elo, low, high = (None if value is None else f"{round(value):+}" for value in difference)
    if low and high:
        return f"{elo} Elo ({low} to {high})"
    if low or high:
        return f"{elo} Elo ({f'at least {low}' if low else f'at most {high}'})"
    return f"{elo} Elo (no bounds yet)"
