"""Printing the lines that a game's `Terminal` gives. None of their text is trusted."""

from collections.abc import Iterable
from typing import Any

from rich.text import Text

from arena.cli.render.output import coloured, console, say
from arena.cli.render.position import print_rows
from arena.cli.render.tables import one_line, print_table
from arena.games.addressing import addressed
from arena.games.terminal import Faint, Heading, Line, Rows, Seats, Terminal
from arena.text import printable


def print_event(terminal: Terminal, event: Any) -> None:
    lines = terminal.tell(event)
    if terminal.says_you:
        lines = [addressed(line) if isinstance(line, str) else line for line in lines]
    print_lines(terminal, lines, "bold" * isinstance(event, terminal.milestones))


def print_lines(terminal: Terminal, lines: Iterable[Line], style: str = "") -> None:
    for line in lines:
        match line:
            case Heading(title):
                say()
                heading = coloured(f"── {one_line(title)} ")
                say(heading + Text("─" * (min(console().width, 79) - heading.cell_len), "dim"))
            case Seats(headings, rows):
                named = [
                    [_cell(seat), name_of(terminal, seat), *map(_cell, row)]
                    for seat, row in enumerate(rows)
                ]
                top = ["", "Player", *map(one_line, headings)]
                print_table(top, named, left=range(1, len(top)), elastic=1)
                say()
            case Rows(pairs):
                print_rows(pairs)
            case _:
                say(coloured(printable(line), style))


def name_of(terminal: Terminal, seat: int) -> Text:
    return Text(terminal.names[seat], "bold cyan" if seat == terminal.seat else "")


def _cell(value: object) -> Text:
    return coloured(one_line(str(value)), "dim" * isinstance(value, Faint))
