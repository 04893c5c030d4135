"""What `arena leaderboard` prints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from arena.cli.render.ladders import conditions, differences
from arena.cli.render.output import command, console, print_hints, say
from arena.cli.render.standings import labels, print_csv, print_standings
from arena.cli.render.tables import Cell, print_table
from arena.store.standings.as_json import standings_json
from arena.store.standings.boards import Board, BoardFilter
from arena.store.standings.leaderboard import Standings
from arena.store.standings.ranking import Standing
from arena.text import counted, printable

if TYPE_CHECKING:
    from arena.store.standings.analysis import Rivalries

_COLUMN = 5
_NAMES = 26
_CLEAR_LEAD = 0.05


def print_board(board: Board, db: str | None) -> None:
    standings = board.standings
    ladder, tournament = standings.ladder, standings.tournament
    facts = [f"tournament {tournament.id}" if tournament else f"ladder {ladder.id}"]
    facts.append(counted(standings.matches, "match", "matches"))
    if tournament and not tournament.finished_at:
        facts.append(tournament.status)
    say(Text.assemble((printable(ladder.game), "bold"), *(f" · {fact}" for fact in facts)))
    say(" · ".join(conditions(ladder)), "dim")
    say()
    print_standings(standings.rows)
    for note in _notes(standings):
        say(note, "dim")
    if board.rivalries and standings.rows:
        say()
        _print_head_to_head(standings.rows, board.rivalries)
    if board.others:
        say()
        say(f"Other ladders of {ladder.game}:")
        print_hints(
            (f"  {differences(each, ladder)}", command("leaderboard", "--ladder", each.id, db=db))
            for each in board.others
        )


def print_as_csv(boards: Sequence[Board], wanted: BoardFilter) -> None:
    records = [
        {"game": board.standings.ladder.game, "ladder": board.standings.ladder.id, **row}
        for board in boards
        for row in standings_json(board.standings.rows)
    ]
    print_csv(records, [] if wanted.is_single else ["game", "ladder"])


def _notes(standings: Standings) -> list[str]:
    notes = []
    if standings.anchor:
        notes.append(
            f"{standings.anchor} is fixed at 1500, and the intervals are measured from it."
        )
    if standings.hidden:
        hidden = counted(standings.hidden, "older or retired version")
        notes.append(f"Not listed: {hidden}; see --all-versions.")
    if standings.repeats:
        repeats = counted(standings.repeats, "match", "matches")
        notes.append(f"Not rated again: {repeats} with the seed and seating of an earlier one.")
    return notes


def _print_head_to_head(rows: Sequence[Standing], rivalries: "Rivalries") -> None:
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
    say("How often the row finished ahead of the column, in percent. A tie is half.", "dim")
    if len(rivals) < len(rows):
        say(f"Only the first {len(rivals)} columns fit; --json has them all.", "dim")


def _share(row: Standing, rival: Standing, rivalries: "Rivalries") -> Text:
    share = rivalries.between(row.version_id, rival.version_id).share
    if share is None:
        return Text("·" if row is rival else "–", "dim")
    clear = abs(share - 0.5) >= _CLEAR_LEAD
    return Text(f"{share * 100:.0f}", ("green" if share > 0.5 else "red") if clear else "")
