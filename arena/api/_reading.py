"""The functions that sum up what has been played."""

from arena.api import _views as views
from arena.api._arguments import OneBot, StrPath, db_argument, one_bot, path_text
from arena.api._results import Result
from arena.errors import InputError
from arena.reports import wording
from arena.reports.finding import find_report
from arena.store.standings.as_json import boards_json
from arena.store.standings.boards import BoardFilter, read_boards


def leaderboard(
    game: str | None = None,
    *,
    players: int | None = None,
    ladder: int | None = None,
    tournament: int | None = None,
    all_versions: bool = False,
    anchor: str | None = None,
    head_to_head: bool = False,
    db: StrPath | None = None,
) -> Result:
    """The Elo ratings, with 95% intervals: of one game, or else of each."""
    wanted = BoardFilter(game, players, ladder, tournament)
    boards = read_boards(
        path_text(db), wanted, all_versions=all_versions, anchor=anchor, head_to_head=head_to_head
    )
    found = boards_json(boards, wanted)
    each = found.get("ladders", [found])
    rows = [{"game": board["game"], **row} for board in each for row in board["standings"]]
    return Result(found, rows, views.of_leaderboards(each))


def report(
    game: str,
    bot: OneBot,
    *,
    ladder: int | None = None,
    tournament: int | None = None,
    limit: int | None = None,
    db: StrPath | None = None,
) -> Result:
    """Where a bot loses, as `arena bot report` tells it."""
    if not (named := one_bot(bot, game)):
        raise InputError("Name the bot to report on.")
    found = find_report(
        named[0], game, path_text(db), ladder_id=ladder, tournament_id=tournament, limit=limit
    )
    rows = [
        {"section": section.title, "label": label, "noise": noise}
        | (own.model_dump(include={"share", "low", "high", "count"}) if own else {})
        | {"best": beside.share if beside else None}
        for section in wording.sections(found)
        for label, own, noise, beside in section.lines
    ]
    return Result(found.model_dump(mode="json"), rows, views.of_report(found, db_argument(db)))
