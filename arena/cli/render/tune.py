"""What `arena tune` prints before and after its matches."""

from collections.abc import Sequence

from rich.text import Text

from arena.bots.sandbox.limits import Limits
from arena.bots.source.spec import spell_params
from arena.cli.render.compare import FAULTS_COUNT
from arena.cli.render.entrants import entrant_labels, print_faults
from arena.cli.render.ladders import conditions_in_words, table_flags
from arena.cli.render.output import command, print_hints, say
from arena.cli.render.tables import print_table
from arena.cli.render.tournament import resume_command
from arena.games.options import spell_value
from arena.ratings.comparison import Verdict
from arena.referee.job import Clock, Setup
from arena.store.faults import FaultCount, fault_summary
from arena.text import counted, listed, printable
from arena.tournament.compare import CompareRun
from arena.tournament.launch import Launch
from arena.tuning.findings import Findings
from arena.tuning.run import TuneRun

_HEADLINES = {
    Verdict.BETTER: ("The winner is better than {old} as it was.", "bold green"),
    Verdict.WORSE: ("No gain: the winner is worse than {old} as it was.", "bold red"),
    Verdict.WITHIN_MARGIN: (
        "No gain was shown: the winner is within {margin:g} Elo of {old} as it was.",
        "bold",
    ),
    Verdict.UNDECIDED: ("No gain was shown: the comparison is undecided.", "bold yellow"),
}


def print_opening(run: TuneRun, *, stderr: bool) -> None:
    labels, ladder = entrant_labels(run.entrants), run.tournament.ladder
    names = listed(each.name for each in run.search.ranges)
    title = f"Tuning {names} of {labels[run.old.id]} at {ladder.rules().title}"
    say(Text(printable(title), "bold"), stderr=stderr)
    say(conditions_in_words(ladder), "dim", stderr=stderr)
    opponents = listed(labels[each] for each in run.tournament.settings["against"])
    seating = f"Opponents: {opponents}" if opponents else "The candidates play each other."
    say(seating, "dim", stderr=stderr)
    if run.searched and not run.tournament.finished_at:
        say(f"Resuming after {_so_far(run)}.", stderr=stderr)
        if run.comparison:
            say("The search is over, so only the comparison goes on.", stderr=stderr)


def print_stop(launch: Launch[TuneRun], db: str | None, *, stderr: bool = True) -> None:
    run = launch.run
    say(f"\nStopped after {_so_far(run)}.", "yellow", stderr=stderr)
    longer = () if run.searched else ("--max-time", "5m")
    go_on = resume_command(run.tournament, db, launch.conditions.cluster, *longer)
    print_hints([("Go on", go_on)], stderr=stderr)


def print_result(launch: Launch[TuneRun], db: str | None) -> None:
    run = launch.run
    if not (run.findings and run.comparison):
        print_stop(launch, db, stderr=False)
        return
    _print_findings(run.findings)
    _print_verdict(run.comparison, db)
    table, verdict = table_flags(run.tournament.ladder), run.comparison.test.verdict
    play = "Play the winner" if verdict is Verdict.BETTER else "Play it all the same"
    hints = [
        (play, command("tournament", *table, *_limits(launch.conditions.setup), run.winner, db=db)),
        (f"See the plots, as tournament {run.tournament.id}", command("serve", db=db)),
    ]
    if verdict is Verdict.UNDECIDED:
        total = run.searched + 4 * run.comparison.matches
        more = ("--max-matches", total) if run.tournament.finished_at else ()
        go_on = resume_command(run.tournament, db, launch.conditions.cluster, *more)
        hints.insert(0, ("Compare for longer", go_on))
    say()
    print_hints(hints)


def _limits(setup: Setup) -> list[str]:
    """The flags for those that are not the usual ones, since a winner may need them."""
    clock, usual, memory = setup.clock, Clock(), setup.limits.memory_bytes
    unusual = {
        "--move-time": clock.move_time_s != usual.move_time_s and f"{clock.move_time_s:g}s",
        "--bank": clock.bank_s != usual.bank_s and f"{clock.bank_s:g}s",
        "--start-time": clock.start_time_s != usual.start_time_s and f"{clock.start_time_s:g}s",
        "--memory": memory != Limits.memory_bytes and f"{memory >> 20}MB",
    }
    return [word for flag, value in unusual.items() if value for word in (flag, value)]


def search_in_words(findings: Findings) -> list[str]:
    words = [f"The search played {_matches(findings.matches)}."]
    if findings.faulted:
        words.append(f"A candidate had a fault in {findings.faulted:,} of them.")
    for effect in findings.effects:
        if values := listed(map(spell_value, effect.dropped), "or"):
            words.append(f"It always had one where {effect.name} was {values}.")
    return words


def headline(comparison: CompareRun) -> str:
    words, _ = _HEADLINES[comparison.test.verdict]
    return words.format(old=comparison.old.name, margin=comparison.margin_elo)


def difference(comparison: CompareRun) -> str:
    gap = comparison.test.difference().in_words()
    return f"On fresh deals the difference is {gap}, after {_matches(comparison.matches)}."


def _print_findings(findings: Findings) -> None:
    say()
    say(" ".join(search_in_words(findings)))
    say()
    rows = [
        (
            each.name,
            Text(printable(spell_value(each.best)), "bold" if each.mattered else "dim"),
            each.in_words() if each.mattered else Text("none was shown", "dim"),
        )
        for each in findings.ranked
    ]
    print_table(("Parameter", "Best", "Effect"), rows, left=(0, 1, 2), elastic=2)


def _print_verdict(comparison: CompareRun, db: str | None) -> None:
    say()
    say(headline(comparison), _HEADLINES[comparison.test.verdict][1])
    say(difference(comparison))
    number = comparison.tournament.id
    faults = fault_summary(comparison.database, number)
    print_faults(faults, entrant_labels(comparison.entrants), number, db)
    if faults:
        say(f"\n{fault_warning(comparison, faults)}", "yellow")


def fault_warning(comparison: CompareRun, faults: Sequence[FaultCount]) -> str:
    if all(each.version.id != comparison.old.id for each in faults):
        return FAULTS_COUNT
    return f"{FAULTS_COUNT} If the bot has no defaults, give it some to start from: BOT:NAME=VALUE."


def _so_far(run: TuneRun) -> str:
    if run.findings is None:
        return _matches(run.searched)
    best = spell_params(run.findings.best)
    if run.comparison is None:
        return f"{_matches(run.searched)}. The best so far, not yet checked, is {best}"
    total, gap = run.searched + run.comparison.matches, run.comparison.test.difference()
    return f"{_matches(total)}. The winner is {best}; its gain: {gap.in_words()}"


def _matches(count: int) -> str:
    return counted(count, "match", "matches")
