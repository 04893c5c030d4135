"""`arena game check`."""

import sys
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from arena.cli import flags
from arena.cli.flags import option
from arena.cli.render.output import console, notice, print_json, say
from arena.text import counted, listed, printable

if TYPE_CHECKING:
    from arena.conformance.suite import Report

_MARKS = {
    "passed": ("ok", "green"),
    "failed": ("FAILED", "bold red"),
    "not-run": ("not run", "dim"),
}

app = typer.Typer(help="Tools for those who add a game.", no_args_is_help=True)


@app.command()
def check(
    name: flags.GameName,
    effort: Annotated[
        int, option("--effort N", "Check N times as many moves in depth.", min=1, max=1000)
    ] = 1,
    seed: Annotated[str, option("--seed TEXT", "Try other matches.")] = "0",
    as_json: flags.Json = False,
) -> None:
    """Check that a game keeps its contract and leaks no secret. Exits with 1 if it does not."""
    from arena.authoring.game_check import check_game
    from arena.conformance.findings import Check
    from arena.conformance.suite import DEFAULT_MOVES
    from arena.games.registry import find_game

    game = find_game(name)
    # Whatever the game prints is for its author, and no part of the result.
    with console(stderr=True).status(f"Checking {name}…"), redirect_stdout(sys.stderr):
        report = check_game(game, effort * DEFAULT_MOVES, seed)
    if as_json:
        verdict = {"game": name, "version": game.version, "passed": not report.findings}
        checks = {check: report.outcome(check) for check in Check}
        findings = [asdict(finding) for finding in report.findings]
        print_json(verdict | {"checks": checks, "findings": findings} | asdict(report.coverage))
    else:
        _print_report(name, report)
    if report.findings:
        raise typer.Exit(1)


def _print_report(name: str, report: "Report") -> None:
    from arena.conformance.findings import Check

    findings = {finding.check: finding for finding in report.findings}
    for check in Check:
        mark, style = _MARKS[report.outcome(check)]
        say(Text.assemble((f"{mark:9}", style), (f"{check:14}", "bold"), check.promise))
        if finding := findings.get(check):
            where = f"\nSeen with {finding.where}." if finding.where else ""
            text = Text.assemble(printable(finding.message), (printable(where), "dim"))
            console().print(Padding.indent(text, 9))
    say()
    reached = report.coverage
    if findings:
        say(f"{name} failed {counted(len(findings), 'check')}.", "bold red")
        return
    say(
        f"{name} passed: {counted(reached.variants, 'variant')}, "
        f"{counted(reached.matches, 'match', 'matches')}, {counted(reached.moves, 'move')} and "
        f"{counted(reached.twins, 'twin')}."
    )
    if reached.unseen:
        notice(f"Random play never came to {listed(reached.unseen, 'or')}. Try a higher --effort.")
