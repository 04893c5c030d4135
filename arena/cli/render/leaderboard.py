"""What `arena leaderboard` prints."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from rich.text import Text

from arena.cli.render.ladders import conditions, differences, ladder_json
from arena.cli.render.output import command, console, print_hints, print_json, say
from arena.cli.render.standings import labels, print_csv, print_standings, standings_json
from arena.cli.render.tables import Cell, print_table
from arena.store.standings.boards import Board, BoardFilter
from arena.store.standings.leaderboard import Standings
from arena.store.standings.ranking import Standing
from arena.text import counted, printable

if TYPE_CHECKING:
    from arena.store.standings.analysis import Rivalries

_COLUMN = 5
_NAMES = 26
_CLEAR_LEAD = 0.05


def print_board(board: Board, rivalries: "Rivalries | None", db: str | None) -> None:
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
    if rivalries and standings.rows:
        say()
        _print_head_to_head(standings.rows, rivalries)
    if board.others:
        say()
        say(f"Other ladders of {ladder.game}:")
        print_hints(
            (f"  {differences(each, ladder)}", command("leaderboard", "--ladder", each.id, db=db))
            for each in board.others
        )


def print_as_json(
    boards: Sequence[Board], rivalries: Sequence["Rivalries | None"], wanted: BoardFilter
) -> None:
    found = list(map(_board_json, boards, rivalries))
    if not wanted.is_single:
        print_json({"ladders": found})
    elif found:
        print_json(found[0])
    else:
        empty = {"game": wanted.game, "ladder": None, "tournament": None, "matches": 0}
        print_json({**empty, "standings": [], "other_ladders": []})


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


def _board_json(board: Board, rivalries: "Rivalries | None") -> dict[str, Any]:
    standings = board.standings
    found = {
        "game": standings.ladder.game,
        "ladder": ladder_json(standings.ladder),
        "tournament": standings.tournament.id if standings.tournament else None,
        "matches": standings.matches,
        "standings": standings_json(standings.rows),
        "other_ladders": [ladder_json(each) for each in board.others],
    }
    if rivalries:
        found["head_to_head"] = _head_to_head_json(standings.rows, rivalries)
    return found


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


def _head_to_head_json(rows: Sequence[Standing], rivalries: "Rivalries") -> list[dict[str, Any]]:
    """An entry for each pair that has met, from the side of the one listed first."""
    return [
        {"bot": row.bot, "version": row.version, "rival": rival.bot, "rival_version": rival.version}
        | record._asdict()
        for index, row in enumerate(rows)
        for rival in rows[index + 1 :]
        if any(record := rivalries.between(row.version_id, rival.version_id))
    ]


def _share(row: Standing, rival: Standing, rivalries: "Rivalries") -> Text:
    share = rivalries.between(row.version_id, rival.version_id).share
    if share is None:
        return Text("·" if row is rival else "–", "dim")
    clear = abs(share - 0.5) >= _CLEAR_LEAD
    return Text(f"{share * 100:.0f}", ("green" if share > 0.5 else "red") if clear else "")
