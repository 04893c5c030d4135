"""Showing a result as text, and as HTML that suits a notebook's light or dark theme."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from rich.cells import cell_len

from arena.cli.render.tables import one_line


class Bar(NamedTuple):
    """An interval and its estimate, as shares of the width."""

    low: float
    middle: float
    high: float


class Table(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: Sequence[int] = (0,)
    """The columns that hold words. The others are aligned right."""
    bars: Sequence[Bar | None] = ()
    """One for each row, drawn in HTML only."""

    def text(self) -> str:
        lines = [[one_line(cell) for cell in row] for row in (self.headings, *self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

        def padded(column: int, cell: str) -> str:
            padding = " " * (widths[column] - cell_len(cell))
            return cell + padding if column in self.left else padding + cell

        return "\n".join("  ".join(map(padded, range(len(row)), row)).rstrip() for row in lines)

    def html(self) -> str:
        def cells(tag: str, row: Sequence[str]) -> str:
            return "".join(
                f'<{tag} style="text-align:{"left" if column in self.left else "right"}">'
                f"{_escaped(cell)}</{tag}>"
                for column, cell in enumerate(row)
            )

        bars = [f"<td>{_drawn(bar)}</td>" for bar in self.bars] or [""] * len(self.rows)
        rows = (f"<tr>{cells('td', r)}{bar}</tr>" for r, bar in zip(self.rows, bars, strict=True))
        head = cells("th", [*self.headings, *[""] * bool(self.bars)])
        return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


class Page(NamedTuple):
    title: str
    parts: Sequence[str | Table]

    def text(self) -> str:
        parts = (self.title, *self.parts)
        return "\n\n".join(one_line(p) if isinstance(p, str) else p.text() for p in parts if p)

    def html(self) -> str:
        parts = (
            f"<p>{_escaped(p)}</p>" if isinstance(p, str) else p.html() for p in self.parts if p
        )
        # The classes keep MathJax from reading a name with dollar signs as a formula.
        title = f"<p><b>{_escaped(self.title)}</b></p>"
        return f'<div class="tex2jax_ignore mathjax_ignore">{title}{"".join(parts)}</div>'


def _escaped(text: str) -> str:
    return escape(one_line(text))


def _drawn(bar: Bar | None) -> str:
    if bar is None:
        return ""
    low, middle, high = (f"{100 * share:.1f}%" for share in bar)
    return (
        '<svg width="160" height="14" style="overflow:visible;vertical-align:middle;margin:0 6px">'
        '<line x2="100%" y1="7" y2="7" stroke="currentColor" opacity="0.15"/>'
        f'<line x1="{low}" x2="{high}" y1="7" y2="7" stroke="#1a9a7e" opacity="0.4" '
        f'stroke-width="8" stroke-linecap="round"/><circle cx="{middle}" cy="7" r="4" '
        'fill="#1a9a7e"/></svg>'
    )
