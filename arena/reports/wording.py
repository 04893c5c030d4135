"""A report as titled lists, which the terminal, the site and a notebook each draw their way."""

from typing import NamedTuple

from arena.reports.model import Report, Share
from arena.text import counted, seconds

NOISE = "A row marked as noise differs by no more than luck can explain. Intervals are 95%."


class Line(NamedTuple):
    label: str
    own: Share | None
    noise: bool
    beside: Share | None = None
    """The same for the best other bot."""


class Section(NamedTuple):
    title: str
    counts: str
    """What the shares are of, as a column's heading."""
    note: str
    lines: list[Line]
    usual: float | None
    """The share that the lines are set against, if they have one in common."""
    rival: str | None = None


def headline(report: Report) -> str:
    won, matches = report.won, counted(report.matches, "match", "matches")
    return (
        f"In {'its latest ' * bool(report.older)}{matches} its win rate is {won.share:.0%} "
        f"({interval(won)}). Among equals it would be {1 / report.players:.0%}."
    )


def newer(report: Report) -> str:
    return f"A newer version has played too: {report.bot}@{report.newer}." * bool(report.newer)


def interval(share: Share) -> str:
    return f"{100 * share.low:.0f} to {share.high:.0%}"


def time_used(report: Report) -> str:
    time = report.time
    if time.move_s is None:
        return "It was never asked for a move."
    return (
        f"A move takes it {seconds(time.move_s, 2)}, and the slowest took "
        f"{seconds(time.slowest_s, 2)}, of the {seconds(time.limit_s)} allowed."
    )


def faults(report: Report) -> list[str]:
    return [
        f"It had {counted(each.count, 'fault')} ({each.kind}). In match {each.match}, at move "
        f"{each.move}, it {each.reason.rstrip('.')}."
        for each in report.faults
    ] or ["It had no faults."]


def sections(report: Report) -> list[Section]:
    """Those that have something to show."""
    latest = f" From its latest {report.replayed:,} matches." * (report.replayed < report.matches)
    rival, won = report.best.label if report.best else None, report.won.share
    lengths = [
        Line(_rounds(row.min_rounds, row.max_rounds), row, row.noise) for row in report.by_length
    ]
    found = [
        Section(
            "By opponent",
            "Ahead",
            "How often it finished ahead of each, against an even split.",
            [Line(row.label, row, row.noise) for row in report.by_opponent],
            0.5,
        ),
        Section(
            "By seat",
            "Won",
            "Each seat against its others. A gap may be the game's, and not the bot's.",
            [Line(f"Seat {row.seat}", row, row.noise) for row in report.by_seat],
            won,
        ),
        Section(
            "By length of match",
            "Won",
            f"Each length against the others, in matches with no fault.{latest}",
            lengths if len(lengths) > 1 else [],
            won,
        ),
        Section(
            "How it plays",
            "Share",
            (f"Beside {rival}, its strongest rival here." if rival else "") + latest,
            [Line(each.name, each.own, each.noise, each.best) for each in report.measures],
            None,
            rival,
        ),
    ]
    return [section for section in found if section.lines]


def cells(section: Section) -> tuple[list[str], list[list[str]]]:
    """Its headings and rows as text."""
    headings = [section.title, section.counts, "Interval", "Of"]
    headings += [section.rival, "Interval"] if section.rival else []
    rows = []
    for label, own, noise, beside in section.lines:
        row = [label, *_figures(own), f"{own.count if own else 0:,}"]
        rows.append([*row, *(_figures(beside) if section.rival else ()), "noise" * noise])
    return [*headings, ""], rows


def _figures(share: Share | None) -> tuple[str, str]:
    return (f"{share.share:.0%}", interval(share)) if share else ("–", "")


def _rounds(least: int, most: int) -> str:
    return counted(least, "round") if least == most else f"{least:,} to {most:,} rounds"
