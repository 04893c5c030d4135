"""The plain look that the reports' tables share."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from arena.cli.render.output import console
from arena.text import printable

Cell = str | Text

_GAP = "  "
_NARROWEST = 12


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[Cell]], *, left: Sequence[int], elastic: int
) -> None:
    """Print columns aligned right, but for those in `left`. Only `elastic` is ever cut short.

    Rich's own tables take over a second for a thousand rows.
    """
    lines = [[Text(heading, "bold dim") for heading in headings]]
    lines += [[_text(cell) for cell in row] for row in rows]
    widths = [max(cell.cell_len for cell in column) for column in zip(*lines, strict=True)]
    excess = sum(widths) + len(_GAP) * (len(widths) - 1) - console().width
    if excess > 0 and console().is_terminal:
        widths[elastic] = max(widths[elastic] - excess, min(widths[elastic], _NARROWEST))
    table = Text()
    for line in lines:
        for column, (cell, width) in enumerate(zip(line, widths, strict=True)):
            cell.truncate(width, overflow="ellipsis")
            padding = " " * (width - cell.cell_len)
            table.append(_GAP * (column > 0) + padding * (column not in left))
            table.append_text(cell).append(padding * (column in left))
        table.append("\n")
    # Styles are most of the cost of printing, and trailing spaces only matter in a file.
    if console().is_terminal:
        console().print(table, soft_wrap=True, end="")
    else:
        console().file.writelines(f"{row.rstrip()}\n" for row in table.plain[:-1].split("\n"))


def table_width(headings: Sequence[str], rows: Sequence[Sequence[Cell]]) -> int:
    """How many columns of the terminal the table needs, with a gap after it."""
    columns = zip(headings, *rows, strict=True)
    return sum(max(cell_len(str(cell)) for cell in column) + len(_GAP) for column in columns)


def one_line(text: str) -> str:
    """Make a name fit for a cell."""
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def _text(cell: Cell) -> Text:
    return Text(one_line(cell)) if isinstance(cell, str) else cell.copy()
