"""What `arena compare` prints before, during and after its matches."""

from rich.text import Text

from arena.cli.render.entrants import entrant_labels, print_faults
from arena.cli.render.ladders import conditions_in_words
from arena.cli.render.output import command, print_hints, say
from arena.cli.render.tournament import resume_command
from arena.ratings.comparison import Verdict
from arena.store.faults import fault_summary
from arena.text import counted, listed, printable
from arena.tournament.compare import CompareRun

FAULTS_COUNT = "Each fault counted as a loss, so mend the faults before you trust this."
_HEADLINES = {
    Verdict.BETTER: ("{new} is better than {old}.", "bold green"),
    Verdict.WORSE: ("{new} is worse than {old}.", "bold red"),
    Verdict.WITHIN_MARGIN: ("{new} and {old} are within {margin:g} Elo of each other.", "bold"),
    Verdict.UNDECIDED: (
        "Undecided: the matches ran out before the answer was sure.",
        "bold yellow",
    ),
}


def print_opening(run: CompareRun, *, stderr: bool) -> None:
    labels, ladder = entrant_labels(run.entrants), run.tournament.ladder
    question = f"Is {labels[run.new.id]} better than {labels[run.old.id]}"
    say(Text(f"{question} at {printable(ladder.rules().title)}?", "bold"), stderr=stderr)
    say(conditions_in_words(ladder), "dim", stderr=stderr)
    opponents = listed(labels[each.id] for each in run.opponents)
    seating = f"Opponents: {opponents}" if opponents else "The two play each other."
    say(seating, "dim", stderr=stderr)
    if run.matches and not run.tournament.finished_at:
        say(f"Resuming after {_so_far(run)}.", stderr=stderr)


def print_stop(
    run: CompareRun, db: str | None, cluster: str | None, *, stderr: bool = True
) -> None:
    say(f"\nStopped after {_so_far(run)}.", "yellow", stderr=stderr)
    print_hints([("Go on", resume_command(run.tournament, db, cluster))], stderr=stderr)


def print_result(run: CompareRun, db: str | None, cluster: str | None) -> None:
    tournament, labels, verdict = run.tournament, entrant_labels(run.entrants), run.test.verdict
    faults = fault_summary(run.database, tournament.id)
    if not tournament.finished_at:
        print_faults(faults, labels, tournament.id, db)
        print_stop(run, db, cluster, stderr=False)
        return
    say()
    say(headline(run), _HEADLINES[verdict][1])
    say(difference(run))
    print_faults(faults, labels, tournament.id, db)
    say()
    if faults:
        say(FAULTS_COUNT, "yellow")
    losses = ("--tournament", tournament.id, "--bot", run.new, "--lost")
    hints = [("See the losses", command("matches", *losses, db=db))]
    if verdict is Verdict.UNDECIDED:
        more = ("--max-matches", 4 * run.matches)
        hints.insert(0, ("Go on", resume_command(tournament, db, cluster, *more)))
    print_hints(hints)


def headline(run: CompareRun) -> str:
    if not run.tournament.finished_at:
        return "Undecided: the time ran out before the answer was sure."
    labels, (words, _) = entrant_labels(run.entrants), _HEADLINES[run.test.verdict]
    return words.format(new=labels[run.new.id], old=labels[run.old.id], margin=run.margin_elo)


def difference(run: CompareRun) -> str:
    return f"The difference is {run.test.difference().in_words()}, after {_matches(run)}."


def _so_far(run: CompareRun) -> str:
    return f"{_matches(run)}: {run.test.difference().in_words()}"


def _matches(run: CompareRun) -> str:
    return counted(run.matches, "match", "matches")
