"""The table of how each bot has fared against each other."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from arena.cli.render.output import console, say
from arena.cli.render.standings import labels
from arena.cli.render.tables import Cell, print_table

if TYPE_CHECKING:
    from arena.store.standings.analysis import Rivalries
    from arena.store.standings.ranking import Standing

_COLUMN = 5
_NAMES = 26
_CLEAR_LEAD = 0.05


def print_head_to_head(rows: Sequence["Standing"], rivalries: "Rivalries") -> None:
    """Every bot has a row; as many of the best as fit have a column."""
    names = labels(rows)
    room = console().width - min(max(map(len, names)), _NAMES) - len(str(len(rows))) - 2
    rivals = rows[: max(room // _COLUMN, 1)]
    lines: list[list[Cell]] = [
        [str(number), name, *(_share(row, rival, rivalries) for rival in rivals)]
        for number, (row, name) in enumerate(zip(rows, names, strict=True), start=1)
    ]
    numbers = [f"{number:3}" for number in range(1, len(rivals) + 1)]
    print_table(["#", "Head to head", *numbers], lines, left=[1], elastic=1)
    say()
    say(
        "How often the row finished ahead of the column, in percent. A tie is half.",
        "dim",
    )
    if len(rivals) < len(rows):
        say(f"Only the first {len(rivals)} columns fit; --json has them all.", "dim")


def head_to_head_json(rows: Sequence["Standing"], rivalries: "Rivalries") -> list[dict[str, Any]]:
    """An entry for each pair that has met, from the side of the one listed first."""
    return [
        {"bot": row.bot, "version": row.version, "rival": rival.bot, "rival_version": rival.version}
        | record._asdict()
        for index, row in enumerate(rows)
        for rival in rows[index + 1 :]
        if any(record := rivalries.between(row.version_id, rival.version_id))
    ]


def _share(row: "Standing", rival: "Standing", rivalries: "Rivalries") -> Text:
    share = rivalries.between(row.version_id, rival.version_id).share
    if share is None:
        return Text("·" if row is rival else "–", "dim")
    clear = abs(share - 0.5) >= _CLEAR_LEAD
    return Text(f"{share * 100:.0f}", ("green" if share > 0.5 else "red") if clear else "")
