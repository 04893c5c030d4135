"""A table of standings: for the terminal, as JSON and as CSV."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text

from arena.cli.render.output import console, say
from arena.cli.render.tables import Cell, one_line, print_table, table_width
from arena.games.options import assignments, spell_value
from arena.store.standings.as_json import STANDING_KEYS
from arena.store.standings.ranking import Standing
from arena.text import seconds

_WIDEST_BAR = 30
_NARROWEST_BAR = 8

HEADINGS = ("# ", "Bot", "Elo ", "95% interval", "Won", "Matches", "Faults", "A move")
_CSV_COLUMNS = [key for key in STANDING_KEYS if key not in ("sample", "params")]
_LEGEND = {
    "≈": "not yet distinguishable from the one above",
    "?": "provisional: too few deals so far",
}


def print_csv(records: Sequence[Mapping[str, Any]], leading: Sequence[str] = ()) -> None:
    """Print rows from `standings_json`, after any `leading` keys that were added to them."""
    from arena.textfiles.tables import csv_text

    columns = [*leading, *_CSV_COLUMNS]
    lines = ([_csv_cell(record[column]) for column in columns] for record in records)
    sys.stdout.write(csv_text([columns, *lines]))


def labels(rows: Sequence[Standing]) -> list[str]:
    """Name each row, with a version and parameters where they tell something."""
    listed = Counter(row.bot for row in rows)
    clashing = {row.bot for row in rows if row.sample} & {row.bot for row in rows if not row.sample}
    found = []
    for row in rows:
        numbered = row.version is not None and (row.version > 1 or listed[row.bot] > 1)
        words = [f"{row.bot}@{row.version}" if numbered else row.bot, *assignments(row.params)]
        words += ["(sample)"] * (row.sample and row.bot in clashing)
        found.append(one_line(" ".join(words)))
    return found


def print_standings(rows: Sequence[Standing]) -> None:
    """Print the table and its legend. Rows without versions are people's, and have no faults."""
    if not rows:
        say("No match has been rated yet.", "dim")
        return
    of_bots = rows[0].version is not None
    headings = [*HEADINGS] if of_bots else [HEADINGS[0], "Player", *HEADINGS[2:-2]]
    lines = [cells(*each)[: len(headings)] for each in zip(rows, labels(rows), strict=True)]
    room = min(console().width - table_width(headings, lines), _WIDEST_BAR)
    if console().is_terminal and not console().options.ascii_only and room >= _NARROWEST_BAR:
        headings.insert(4, "")
        for line, bar in zip(lines, _bars(rows, room), strict=True):
            line.insert(4, bar)
    print_table(headings, _in_groups(rows, lines), left=[1], elastic=1)
    if notes := legend(rows):
        say()
        say(Text("\n").join(notes))


def cells(row: Standing, label: str) -> list[Cell]:
    name = Text(label, "" if row.sample or row.version is None else "bold cyan")
    if row.retired:
        name.append(" (retired)", "not bold dim")
    return [
        Text.assemble(str(row.rank), ("≈" if row.close_to_above else " ", "yellow")),
        name,
        Text.assemble((f"{row.elo:.0f}", "bold"), ("?" if row.provisional else " ", "yellow")),
        Text(_interval(row), "dim"),
        "unbeaten" if row.unbeaten else "winless" if row.winless else f"{row.win_rate:.0%}",
        f"{row.matches:,}",
        Text(f"{row.faults:,}", "bold red" if row.faults else "dim"),
        Text("–" if row.move_time_s is None else seconds(row.move_time_s, 2), "dim"),
    ]


def _interval(row: Standing) -> str:
    if row.low is None:
        return "unknown" if row.high is None else f"at most {row.high:.0f}"
    if row.high is None:
        return f"at least {row.low:.0f}"
    return "anchor" if row.low == row.high else f"{row.low:.0f} to {row.high:.0f}"


def spans(rows: Sequence[Standing]) -> list[tuple[float, float, float]]:
    """Each row's low, Elo and high on one scale from 0 to 1. A missing bound runs to the edge."""
    values = [value for row in rows for value in (row.low, row.elo, row.high) if value is not None]
    least, span = min(values), max(values) - min(values) or 1

    def at(value: float | None, missing: float = 0) -> float:
        return missing if value is None else (value - least) / span

    return [(at(row.low), at(row.elo), at(row.high, 1)) for row in rows]


def _bars(rows: Sequence[Standing], width: int) -> list[Text]:
    bars = []
    for shares in spans(rows):
        low, middle, high = (round(share * (width - 1)) for share in shares)
        bar = f"{' ' * low}{'─' * (middle - low)}●{'─' * (high - middle)}"
        bars.append(Text(bar.ljust(width), "cyan"))
    return bars


def _in_groups(rows: Sequence[Standing], cells: list[list[Cell]]) -> list[list[Cell]]:
    lines: list[list[Cell]] = []
    for index, (row, line) in enumerate(zip(rows, cells, strict=True)):
        if index and row.group != rows[index - 1].group:
            lines.append([""] * len(line))
        lines.append(line)
    return lines


def legend(rows: Sequence[Standing]) -> list[Text]:
    used = {"≈": any(r.close_to_above for r in rows), "?": any(r.provisional for r in rows)}
    notes = [Text.assemble((m, "yellow"), (f" {_LEGEND[m]}", "dim")) for m in used if used[m]]
    if (groups := len({row.group for row in rows})) > 1:
        apart = f"These {groups} groups are unconnected: no rated match compares one with another."
        notes.append(Text(apart, "dim"))
    return notes


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return spell_value(value)
    return one_line(value) if isinstance(value, str) else value
