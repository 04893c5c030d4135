"""`arena leaderboard`."""

from typing import Annotated

from arena.cli import flags
from arena.cli.flags import option
from arena.cli.render.output import command, notice, say
from arena.errors import InputError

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
    from arena.games.registry import find_game, game_names
    from arena.store.opening import NoDatabase
    from arena.store.standings.boards import BoardFilter, find_boards

    check_format(as_csv, as_json)
    if as_csv and head_to_head:
        raise InputError("--csv holds only the standings. For --head-to-head, use --json.")
    wanted = BoardFilter(game, players, ladder, tournament)
    try:
        database = flags.open_db(db)
    except NoDatabase:
        if game is not None:
            find_game(game)  # A misspelt game is the likelier mistake.
        raise
    with database:
        boards = find_boards(database, wanted, all_versions=all_versions, anchor=anchor)
        if head_to_head:
            from arena.store.standings.analysis import head_to_head as count  # It brings numpy.
        rivalries = [count(database, each.standings) if head_to_head else None for each in boards]
    if as_json:
        report.print_as_json(boards, rivalries, wanted)
    elif as_csv:
        report.print_as_csv(boards, wanted)
    else:
        for index, board in enumerate(boards):
            if index:
                say("\n")
            report.print_board(board, rivalries[index], db)
    if not boards:
        first = command("tournament", "--game", game or game_names()[0], db=db)
        notice(f"There are no rated matches{f' of {game}' if game else ''} yet. Try: {first}")


def check_format(as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise InputError("Choose either --csv or --json.")
