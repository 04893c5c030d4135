"""What `arena bot report` prints."""

from rich.text import Text

from arena.cli.render.output import command, print_hints, say
from arena.cli.render.tables import one_line, print_table
from arena.reports import wording
from arena.reports.model import Loss, Report


def print_report(report: Report, db: str | None, server: str | None) -> None:
    """With a server's address, matches are given as links to it."""
    facts = f" · {one_line(report.game)} · {report.players} players · ladder {report.ladder}"
    say(Text.assemble((one_line(f"{report.bot}@{report.version}"), "bold"), facts))
    say(wording.headline(report))
    if report.newer:
        say(wording.newer(report), "yellow")
    for section in wording.sections(report):
        headings, rows = wording.cells(section)
        styled = [[Text(one_line(cell), "dim" if row[-1] else "") for cell in row] for row in rows]
        say()
        print_table(headings, styled, left=[0, len(headings) - 1], elastic=0)
        if section.note:
            say(section.note.strip(), "dim")
    say(f"\n{wording.NOISE}\n", "dim")
    say(wording.time_used(report))
    for line in wording.faults(report):
        say(line, "red" if report.faults else "")
    if report.losses:
        say("\nLosses worth opening", "bold")
        print_hints((loss.why, _opening(loss, db, server)) for loss in report.losses)
    if report.other_ladders and not server:
        words = ("bot", "report", f"{report.bot}@{report.version}", "--game", report.game)
        say()
        print_hints(
            ("At another table or clock", command(*words, "--ladder", each, db=db))
            for each in report.other_ladders
        )


def _opening(loss: Loss, db: str | None, server: str | None) -> str:
    if server:
        return f"{server}/matches/{loss.match}#seat={loss.seat}"
    return command("replay", loss.match, "--seat", loss.seat, db=db)
