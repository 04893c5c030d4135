"""`arena leaderboard`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.text import Text

from arena.cli import flags
from arena.cli.render.head_to_head import head_to_head_json, print_head_to_head
from arena.cli.render.ladders import conditions, differences, ladder_json, last_played
from arena.cli.render.output import command, notice, print_hints, print_json, say
from arena.cli.render.standings import print_csv, print_standings, standings_json
from arena.errors import InputError
from arena.text import counted, listed, printable

if TYPE_CHECKING:
    from arena.store.engine.database import Database
    from arena.store.ladders import Ladder
    from arena.store.standings.analysis import Rivalries
    from arena.store.standings.leaderboard import Standings

_WHICH = "Which results"
_HOW = "How to show them"

Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")]


def _flag(name: str, group: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(name, metavar=metavar, rich_help_panel=group, help=text)


@dataclass(frozen=True)
class _Board:
    standings: "Standings"
    others: list["Ladder"]
    """The game's other ladders."""
    rivalries: "Rivalries | None"


def leaderboard(
    game: Annotated[
        str | None,
        typer.Option(
            "--game", "-g", metavar="GAME", rich_help_panel=_WHICH, help="By default every game."
        ),
    ] = None,
    players: Annotated[
        int | None, _flag("--players", _WHICH, "A ladder with this table size.", "N")
    ] = None,
    ladder: Annotated[
        int | None, _flag("--ladder", _WHICH, "This ladder. By default the one played last.", "ID")
    ] = None,
    tournament: Annotated[
        int | None, _flag("--tournament", _WHICH, "One tournament, rated by itself.", "ID")
    ] = None,
    all_versions: Annotated[
        bool, _flag("--all-versions", _HOW, "List older versions and retired bots too.")
    ] = False,
    anchor: Annotated[
        str | None, _flag("--anchor", _HOW, "Fix this bot at 1500 instead of the mean.", "BOT")
    ] = None,
    head_to_head: Annotated[
        bool, _flag("--head-to-head", _HOW, "Add how each bot has fared against each other.")
    ] = False,
    as_csv: Csv = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Show the Elo ratings, with 95% intervals.

    A ladder holds every rated match of one game with one table size, set of options and clock.
    """
    from arena.store import ladders
    from arena.store.standings import leaderboard as standings

    check_format(as_csv, as_json)
    if as_csv and head_to_head:
        raise InputError("--csv holds only the standings. For --head-to-head, use --json.")
    with _open(db, game) as database:
        known = ladders.list_ladders(database)
        if tournament is not None:
            tables = [standings.tournament_standings(database, tournament, anchor=anchor)]
        else:
            chosen = _choose(database, known, game, players, ladder)
            if anchor and len(chosen) > 1:
                raise InputError("An anchor belongs to one ladder. Add --game GAME.")
            tables = [
                standings.ladder_standings(
                    database, each.id, all_versions=all_versions, anchor=anchor
                )
                for each in chosen
            ]
        boards = []
        for table in tables:
            _check_agrees(table, game, players, ladder)
            others = [x for x in known if x.game == table.ladder.game and x.id != table.ladder.id]
            rivalries = _rivalries(database, table) if head_to_head else None
            boards.append(_Board(table, [] if table.tournament else others, rivalries))
    single = any(given is not None for given in (game, ladder, tournament))
    if as_json:
        print_json(_as_json(boards, game, single))
    elif as_csv:
        _print_csv(boards, single)
    else:
        for index, board in enumerate(boards):
            if index:
                say("\n")
            _print_board(board, db)
    if not boards:
        first = command("tournament", "--game", game or "ship-treasure", db=db)
        notice(f"There are no rated matches{f' of {game}' if game else ''} yet. Try: {first}")


def check_format(as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise InputError("Choose either --csv or --json.")


def _open(db: str | None, game: str | None) -> "Database":
    """Open the database, but first of all name a misspelt game."""
    from arena.games.registry import find_game
    from arena.store.opening import NoDatabase, open_database

    try:
        return open_database(db)
    except NoDatabase:
        if game is not None:
            find_game(game)
        raise


def _choose(
    database: "Database",
    known: list["Ladder"],
    game: str | None,
    players: int | None,
    ladder_id: int | None,
) -> list["Ladder"]:
    from arena.games.registry import find_game
    from arena.store.ladders import get_ladder

    if ladder_id is not None:
        return [get_ladder(database, ladder_id)]
    of_game = [each for each in known if game in (None, each.game)]
    if game is not None and not of_game:
        find_game(game)
    fitting = [each for each in of_game if players in (None, each.players)]
    if of_game and not fitting:
        sizes = listed(sorted({each.players for each in of_game}))
        raise InputError(f"There is no ladder for {players} players, only for {sizes}.")
    return last_played(fitting)


def _rivalries(database: "Database", standings: "Standings") -> "Rivalries":
    from arena.store.standings.analysis import head_to_head  # It brings numpy.

    return head_to_head(database, standings)


def _check_agrees(
    standings: "Standings", game: str | None, players: int | None, ladder_id: int | None
) -> None:
    ladder, tournament = standings.ladder, standings.tournament
    subject = f"Tournament {tournament.id}" if tournament else f"Ladder {ladder.id}"
    for flag, given, actual in (
        ("--game", game, ladder.game),
        ("--players", players, ladder.players),
        ("--ladder", ladder_id, ladder.id),
    ):
        if given not in (None, actual):
            raise InputError(f"{subject} has {flag} {actual}, not {given}. Leave out {flag}.")


def _print_board(board: _Board, db: str | None) -> None:
    standings = board.standings
    ladder, tournament = standings.ladder, standings.tournament
    facts = [f"tournament {tournament.id}" if tournament else f"ladder {ladder.id}"]
    facts.append(counted(standings.matches, "match", "matches"))
    if tournament and not tournament.finished_at:
        facts.append(tournament.status)
    say(Text.assemble((printable(ladder.game), "bold"), *(f" · {fact}" for fact in facts)))
    say(" · ".join(conditions(ladder)), "dim")
    say()
    print_standings(standings)
    for note in _notes(standings):
        say(note, "dim")
    if board.rivalries and standings.rows:
        say()
        print_head_to_head(standings.rows, board.rivalries)
    if board.others:
        say()
        say(f"Other ladders of {ladder.game}:")
        print_hints(
            (f"  {differences(each, ladder)}", command("leaderboard", "--ladder", each.id, db=db))
            for each in board.others
        )


def _notes(standings: "Standings") -> list[str]:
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


def _as_json(boards: list[_Board], game: str | None, single: bool) -> dict[str, Any]:
    if not single:
        return {"ladders": [_board_json(board) for board in boards]}
    if boards:
        return _board_json(boards[0])
    empty = {"game": game, "ladder": None, "tournament": None, "matches": 0}
    return {**empty, "standings": [], "other_ladders": []}


def _board_json(board: _Board) -> dict[str, Any]:
    standings = board.standings
    found = {
        "game": standings.ladder.game,
        "ladder": ladder_json(standings.ladder),
        "tournament": standings.tournament.id if standings.tournament else None,
        "matches": standings.matches,
        "standings": standings_json(standings),
        "other_ladders": [ladder_json(each) for each in board.others],
    }
    if board.rivalries:
        found["head_to_head"] = head_to_head_json(standings.rows, board.rivalries)
    return found


def _print_csv(boards: list[_Board], single: bool) -> None:
    records = [
        {"game": board.standings.ladder.game, "ladder": board.standings.ladder.id, **row}
        for board in boards
        for row in standings_json(board.standings)
    ]
    print_csv(records, [] if single else ["game", "ladder"])
