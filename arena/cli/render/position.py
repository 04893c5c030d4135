"""What a seat sees, field by field, in any game."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from rich.text import Text

from arena.cli.render.output import coloured, console
from arena.text import printable

_MOST_ACTIONS = 6
_NARROWEST = 20


def print_position(view: Any, legal: Sequence[Any], new_events: Sequence[Any] = ()) -> None:
    """Show a turn under the names that a bot's code uses."""
    rows = [("new_events", "\n".join(map(repr, new_events)))] if new_events else []
    rows += [(f"view.{field.name}", _spelled(getattr(view, field.name))) for field in fields(view)]
    more = [f"and {len(legal) - _MOST_ACTIONS:,} more"] * (len(legal) > _MOST_ACTIONS)
    print_rows([*rows, ("legal_actions", ", ".join([*map(repr, legal[:_MOST_ACTIONS]), *more]))])


def print_rows(rows: Sequence[tuple[str, str]]) -> None:
    """Print labelled values, indented and aligned."""
    labels = [Text(printable(label), "dim") for label, _ in rows]
    width = max((label.cell_len for label in labels), default=0)
    for label, (_, value) in zip(labels, rows, strict=True):
        label.align("left", width)
        print_hanging(Text.assemble("  ", label, "  "), value)


def print_hanging(lead: Text, words: str) -> None:
    """Print words after a lead, wrapped so that they stay in their own column."""
    text, target = coloured(printable(words)), console()
    width = max(_NARROWEST, target.width - lead.cell_len)
    for line in text.wrap(target, width) if target.is_terminal else text.split(allow_blank=True):
        line.rstrip()
        target.print(lead + line, soft_wrap=True)
        lead = Text(" " * lead.cell_len)


def _spelled(value: object) -> str:
    if isinstance(value, tuple) and any(map(is_dataclass, value)):
        return "\n".join(f"[{index}] {item!r}" for index, item in enumerate(value))
    return repr(value)
