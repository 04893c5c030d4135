"""What `arena bot check` prints."""

from dataclasses import asdict

from rich.text import Text

from arena.authoring.check import Trial, TrialMatch
from arena.authoring.shared_state import shared_state_advice
from arena.cli.render.output import coloured, console, print_json, say
from arena.cli.render.position import print_hanging, print_position
from arena.protocol.record import Fault
from arena.referee.job import Clock
from arena.text import counted, listed, printable, seconds

_MOST_FAULTS_SHOWN = 3
_MOST_LOG_LINES = 30
_MARKS = {"ok": "green", "note": "yellow", "FAILED": "bold red", "not run": "dim"}
_TROUBLE_AT_THE_END = ("Traceback (most recent call last)", "[After the match, it")


def print_report(name: str, trial: Trial, clock: Clock, *, is_python: bool) -> None:
    game, matches = trial.game, counted(len(trial.matches), "match", "matches")
    facts = [printable(game.title), f"{game.players} players", matches]
    say(Text.assemble((printable(name), "bold"), " · ", " · ".join(facts)))
    say()
    _print_line("faults", *_faults(trial))
    _print_line("moves", *_moves(trial))
    _print_line("clock", *_clock(trial, clock))
    if trial.tokens.total:
        _print_line("model", "note", f"It used {trial.tokens}.")
    else:
        _print_line("deterministic", *_determinism(trial, is_python))
    if failure := _failure_in_end(trial):
        _print_line("end()", "note", "It fails after a match, which forfeits nothing:")
        _print_log(failure)
    by_reason = {fault.reason: (match, fault) for match, fault in reversed(trial.faults)}
    for match, fault in [*reversed(by_reason.values())][:_MOST_FAULTS_SHOWN]:
        _print_fault(name, trial, match, fault)
    say()
    if trial.faults:
        say(f"{name} failed the check.", "bold red")
        if trial.shares_state:
            say(f"It does not fail in a match alone. {shared_state_advice(is_python)}", "yellow")
        else:
            advice = "To step through a fault, record it in a tournament and use arena bot debug."
            say(advice, "dim")
    else:
        say(f"{name} passed the check.", "green")


def print_as_json(name: str, trial: Trial, clock: Clock) -> None:
    faults = [
        {
            "match": match.number,
            "seat": match.seat,
            **asdict(fault),
            "log": _log(match, fault.move),
        }
        for match, fault in trial.faults
    ]
    print_json(
        {
            "bot": name,
            "game": trial.game.name,
            "passed": not faults,
            "matches": len(trial.matches),
            "asked": trial.asked,
            "kinds": trial.met,
            "unreached": trial.unreached,
            "faults": faults,
            "slowest_s": round(trial.slowest_s, 6),
            "move_time_s": clock.move_time_s,
            "deterministic": trial.deterministic,
            "shares_state": trial.shares_state,
            "tokens": trial.tokens._asdict(),
        }
    )


def _print_line(subject: str, mark: str, words: str) -> None:
    print_hanging(Text.assemble((f"{mark:9}", _MARKS[mark]), (f"{subject:15}", "bold")), words)


def _faults(trial: Trial) -> tuple[str, str]:
    if not trial.faults:
        return "ok", f"None in {counted(trial.asked, 'move')}."
    kinds = listed(dict.fromkeys(fault.kind for _, fault in trial.faults))
    matches = counted(len(trial.matches), "match", "matches")
    return "FAILED", f"It forfeited {len(trial.faults)} of {matches}: {kinds}."


def _moves(trial: Trial) -> tuple[str, str]:
    met = ", ".join(f"{kind} ({count:,})" for kind, count in trial.met.items() if count)
    if not trial.unreached:
        return "ok", f"Every kind: {met}."
    if not met:
        return "not run", "It was never asked for a move."
    return "note", f"It met {met}, but never {listed(trial.unreached, 'or')}."


def _clock(trial: Trial, clock: Clock) -> tuple[str, str]:
    if not trial.asked:
        return "not run", "No move was timed."
    words = (
        f"The slowest move took {seconds(trial.slowest_s, 2)} of {seconds(clock.move_time_s)}, "
        f"and the average {seconds(trial.time_s / trial.asked, 2)}."
    )
    if trial.slowest_s <= clock.move_time_s:
        return "ok", words
    return "note", f"{words} Overruns come out of a bank of {seconds(clock.bank_s)} a match."


def _determinism(trial: Trial, is_python: bool) -> tuple[str, str]:
    if trial.deterministic is None:
        return "not run", "Mend the fault first."
    if (found := trial.divergence) is None:
        return "ok", f"Yes: it played {counted(trial.repeated, 'match', 'matches')} again alike."
    source = "self.rng" if is_python else "the seed that it is sent"
    return "note", (
        f"No: at move {found.move} of match {found.match} it played {found.first!r} once and "
        f"{found.second!r} the next time. For results that repeat, take all chance from {source}, "
        "keep no match's state in globals, and let no move depend on the clock."
    )


def _failure_in_end(trial: Trial) -> str | None:
    logs = (_log(match, match.record.moves + 1) for match in trial.matches if not match.own.fault)
    return next((log for log in logs if any(sign in log for sign in _TROUBLE_AT_THE_END)), None)


def _print_fault(name: str, trial: Trial, match: TrialMatch, fault: Fault) -> None:
    where = f"match {match.number}, seat {match.seat}, move {fault.move}"
    say()
    say(coloured(printable(f"{name} {fault.reason.rstrip('.')} ({where})."), "bold red"))
    _print_log(_log(match, fault.move))
    for question in match.questions(trial.game):
        if question.move == fault.move:
            say("Its turn held:")
            print_position(question.state.view(question.seat), question.legal)


def _log(match: TrialMatch, move: int) -> str:
    return "".join(entry.text for entry in match.own.log if entry.move == move)


def _print_log(log: str) -> None:
    for line in printable(log).splitlines()[-_MOST_LOG_LINES:]:
        console().print(f"  {line}", soft_wrap=True)
