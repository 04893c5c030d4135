"""What a seat sees, field by field, in any game."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from arena.cli.colours import coloured
from arena.cli.output import console
from arena.text import printable

_MOST_ACTIONS = 6


def print_position(view: Any, legal: Sequence[Any], new_events: Sequence[Any] = ()) -> None:
    """Show a turn under the names that a bot's code uses."""
    rows = [("new_events", "\n".join(map(repr, new_events)))] if new_events else []
    rows += [(f"view.{field.name}", _spelled(getattr(view, field.name))) for field in fields(view)]
    more = [f"and {len(legal) - _MOST_ACTIONS:,} more"] * (len(legal) > _MOST_ACTIONS)
    print_rows([*rows, ("legal_actions", ", ".join([*map(repr, legal[:_MOST_ACTIONS]), *more]))])


def print_rows(rows: Sequence[tuple[str, str]]) -> None:
    """Print labelled values, each wrapped in its own column."""
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for label, value in rows:
        table.add_row(Text(printable(label), "dim"), coloured(printable(value)))
    console().print(Padding.indent(table, 2))


def _spelled(value: object) -> str:
    if isinstance(value, tuple) and any(map(is_dataclass, value)):
        return "\n".join(f"[{index}] {item!r}" for index, item in enumerate(value))
    return repr(value)
