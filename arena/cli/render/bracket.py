"""The rounds of a knockout or a Swiss tournament, and its champion."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from arena.cli.render.output import console, say
from arena.cli.render.tables import print_table
from arena.store.engine.database import Database
from arena.store.tournaments import Tournament
from arena.text import counted, listed
from arena.tournament.scheduled import finished_rounds, stored_schedule
from arena.tournament.schedules.knockout import TIE_BREAK
from arena.tournament.schedules.rounds import BracketRound, Finisher, SwissStanding


def print_rounds(database: Database, tournament: Tournament, labels: Mapping[int, str]) -> None:
    """Print nothing for a schedule that names no champion."""
    schedule = stored_schedule(database, tournament)
    history = finished_rounds(database, tournament, schedule)
    if stages := schedule.bracket(history):
        _print_bracket(stages, labels)
    if history and (rows := schedule.standings(history)):
        _print_swiss(rows, len(history), labels)
    if champion := tournament.conclusion.get("champion"):
        say()
        say(Text(f"★ Champion: {labels[champion]}", "bold green"))


def _print_bracket(stages: Sequence[BracketRound], labels: Mapping[int, str]) -> None:
    width = max(map(cell_len, labels.values()))
    for stage in stages:
        say()
        say(stage.title, "bold")
        for table in stage.tables:
            edges = ["┌", *"│" * (len(table) - 2), "└"]
            for edge, row in zip(edges, table, strict=True):
                console().print(_finisher_line(edge, row, labels, width), soft_wrap=True)
        if stage.byes:
            say(f"  Through without playing: {listed(labels[each] for each in stage.byes)}", "dim")
    say()
    say(f"Seeds are in brackets. A table is decided by {TIE_BREAK}.", "dim")


def _finisher_line(edge: str, row: Finisher, labels: Mapping[int, str], width: int) -> Text:
    seed = f"({row.seed})".rjust(len(f"({len(labels)})"))
    return Text.assemble(
        (f"  {edge} {seed} ", "dim"),
        (f"{set_cell_size(labels[row.entrant], width)}  {row.share:6.1%}", "bold" * row.advances),
        (" →" * row.advances, "green"),
        (" on the tie-break" * (row.advances and row.by_tie_break), "dim"),
    )


def _print_swiss(rows: Sequence[SwissStanding], rounds: int, labels: Mapping[int, str]) -> None:
    say()
    say(f"The Swiss table after {counted(rounds, 'round')}", "bold")
    cells = [
        [str(rank), labels[entrant], f"{float(points):.0%}", f"{float(opposition):.0%}"]
        for rank, (entrant, points, opposition) in enumerate(rows, start=1)
    ]
    print_table(["#", "Bot", "Opponents outscored", "Their mean"], cells, left=[1], elastic=1)
