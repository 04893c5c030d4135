"""`arena leaderboard` and `arena rate`."""

from pathlib import Path
from typing import Annotated

from rich.text import Text

from arena.cli import flags
from arena.cli.flags import argument, option
from arena.cli.render.output import command, notice, print_json, say
from arena.errors import InputError
from arena.text import counted, printable

_WHICH = "Which results"
_HOW = "How to show them"

Csv = Annotated[bool, option("--csv", "Print CSV, for a spreadsheet.")]


def leaderboard(
    game: Annotated[str | None, option("--game -g GAME", "By default every game.", _WHICH)] = None,
    players: Annotated[
        int | None, option("--players N", "A ladder with this table size.", _WHICH)
    ] = None,
    ladder: Annotated[
        int | None, option("--ladder ID", "This ladder. By default the one played last.", _WHICH)
    ] = None,
    tournament: Annotated[
        int | None, option("--tournament ID", "One tournament, rated by itself.", _WHICH)
    ] = None,
    all_versions: Annotated[
        bool, option("--all-versions", "List older versions and retired bots too.", _HOW)
    ] = False,
    anchor: Annotated[
        str | None, option("--anchor BOT", "Fix this bot at 1500 instead of the mean.", _HOW)
    ] = None,
    head_to_head: Annotated[
        bool, option("--head-to-head", "Add how each bot has fared against each other.", _HOW)
    ] = False,
    as_csv: Csv = False,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """Show the Elo ratings, with 95% intervals.

    A ladder holds every rated match of one game with one table size, set of options and clock.
    """
    from arena.cli.render import leaderboard as report
    from arena.games.registry import game_names
    from arena.store.standings.as_json import boards_json
    from arena.store.standings.boards import BoardFilter, read_boards

    _check_format(as_csv, as_json)
    if as_csv and head_to_head:
        raise InputError("--csv holds only the standings. For --head-to-head, use --json.")
    wanted = BoardFilter(game, players, ladder, tournament)
    boards = read_boards(
        db, wanted, all_versions=all_versions, anchor=anchor, head_to_head=head_to_head
    )
    if as_json:
        print_json(boards_json(boards, wanted))
    elif as_csv:
        report.print_as_csv(boards, wanted)
    else:
        for index, board in enumerate(boards):
            if index:
                say("\n")
            report.print_board(board, db)
    if not boards:
        first = command("tournament", "--game", game or game_names()[0], db=db)
        notice(f"There are no rated matches{f' of {game}' if game else ''} yet. Try: {first}")


def rate(
    file: Annotated[str, argument("FILE", "A CSV file of results.")],
    prior: Annotated[
        float | None,
        option(
            "--prior ELO",
            "How widely players are expected to differ. By default 400; 0 turns it off.",
        ),
    ] = None,
    anchor: Annotated[
        str | None, option("--anchor PLAYER", "Fix this player at 1500, not the mean.")
    ] = None,
    encoding: flags.Encoding = None,
    as_csv: Csv = False,
    as_json: flags.Json = False,
) -> None:
    """Rate results from elsewhere, such as a club's games.

    FILE has a row for each player of each match, with the columns match, player and place (1 is
    best, and ties share a place). An optional column, block, groups matches that shared a deal.
    """
    from arena.cli.render.standings import print_csv, print_standings
    from arena.ratings.results_file import read_results
    from arena.store.standings.as_json import standings_json
    from arena.store.standings.ranking import sheet_standings

    _check_format(as_csv, as_json)
    sheet = read_results(Path(file), encoding)
    rows = sheet_standings(sheet, prior, anchor)
    if as_json:
        print_json({"matches": len(sheet.results), "standings": standings_json(rows)})
    elif as_csv:
        print_csv(standings_json(rows))
    else:
        facts = f" · {counted(len(sheet.results), 'match', 'matches')} · {len(rows):,} players"
        say(Text.assemble((printable(Path(file).name), "bold"), facts))
        say()
        print_standings(rows)


def _check_format(as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise InputError("Choose either --csv or --json.")
