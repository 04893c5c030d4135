"""Choosing the leaderboards that someone has asked for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from arena.errors import InputError
from arena.games.registry import find_game
from arena.store.engine.database import Database
from arena.store.ladders import Ladder, get_ladder, list_ladders
from arena.store.opening import NoDatabase, open_database
from arena.store.standings.leaderboard import Standings, ladder_standings, tournament_standings
from arena.text import listed

if TYPE_CHECKING:
    from arena.store.standings.analysis import Rivalries


@dataclass(frozen=True)
class BoardFilter:
    """With nothing given, it means each game's ladder that was played last."""

    game: str | None = None
    players: int | None = None
    ladder_id: int | None = None
    tournament_id: int | None = None

    @property
    def is_single(self) -> bool:
        return any(each is not None for each in (self.game, self.ladder_id, self.tournament_id))


class Board(NamedTuple):
    standings: Standings
    others: list[Ladder]
    """The game's other ladders."""
    rivalries: "Rivalries | None" = None


def read_boards(
    db: str | None,
    wanted: BoardFilter,
    *,
    all_versions: bool,
    anchor: str | None,
    head_to_head: bool,
) -> list[Board]:
    try:
        database = open_database(db)
    except NoDatabase:
        if wanted.game is not None:
            find_game(wanted.game)  # A misspelt game is the likelier mistake.
        raise
    with database:
        boards = find_boards(database, wanted, all_versions=all_versions, anchor=anchor)
        if not head_to_head:
            return boards
        from arena.store.standings.analysis import head_to_head as count  # It brings numpy.

        return [board._replace(rivalries=count(database, board.standings)) for board in boards]


def find_boards(
    database: Database, wanted: BoardFilter, *, all_versions: bool, anchor: str | None
) -> list[Board]:
    known = list_ladders(database)
    if wanted.tournament_id is not None:
        standings = tournament_standings(database, wanted.tournament_id, anchor=anchor)
        _check_agrees(standings, wanted)
        return [Board(standings, [])]
    if wanted.ladder_id is not None:
        chosen = [get_ladder(database, wanted.ladder_id)]
    else:
        chosen = _played_last(known, wanted.game, wanted.players)
    if anchor and len(chosen) > 1:
        raise InputError("An anchor belongs to one ladder. Add --game GAME.")
    boards = []
    for ladder in chosen:
        standings = ladder_standings(database, ladder.id, all_versions=all_versions, anchor=anchor)
        _check_agrees(standings, wanted)
        others = [each for each in known if each.game == ladder.game and each.id != ladder.id]
        boards.append(Board(standings, others))
    return boards


def _played_last(known: list[Ladder], game: str | None, players: int | None) -> list[Ladder]:
    of_game = [each for each in known if game in (None, each.game)]
    if game is not None and not of_game:
        find_game(game)
    fitting = [each for each in of_game if players in (None, each.players)]
    if of_game and not fitting:
        sizes = listed(sorted({each.players for each in of_game}))
        raise InputError(f"There is no ladder for {players} players, only for {sizes}.")
    return sorted({each.game: each for each in reversed(fitting)}.values(), key=fitting.index)


def _check_agrees(standings: Standings, wanted: BoardFilter) -> None:
    ladder, tournament = standings.ladder, standings.tournament
    subject = f"Tournament {tournament.id}" if tournament else f"Ladder {ladder.id}"
    for flag, given, actual in (
        ("--game", wanted.game, ladder.game),
        ("--players", wanted.players, ladder.players),
        ("--ladder", wanted.ladder_id, ladder.id),
    ):
        if given not in (None, actual):
            raise InputError(f"{subject} has {flag} {actual}, not {given}. Leave out {flag}.")
