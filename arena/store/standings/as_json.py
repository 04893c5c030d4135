"""Standings and ladders, as --json prints them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arena.store.ladders import Ladder
    from arena.store.standings.analysis import Rivalries
    from arena.store.standings.boards import Board, BoardFilter
    from arena.store.standings.ranking import Standing

STANDING_KEYS = (
    *("rank", "bot", "version", "elo", "low", "high", "matches", "faults", "win_rate"),
    *("move_time_s", "group", "close_to_above", "provisional", "unbeaten", "winless"),
    *("sample", "retired", "params"),
)
_DECIMALS = {"elo": 2, "low": 2, "high": 2, "win_rate": 4, "move_time_s": 6}


def standings_json(rows: Sequence["Standing"]) -> list[dict[str, Any]]:
    return list(map(_row_json, rows))


def _row_json(row: "Standing") -> dict[str, Any]:
    found = {key: getattr(row, key) for key in STANDING_KEYS}
    rounded = {key: round(found[key], n) for key, n in _DECIMALS.items() if found[key] is not None}
    return found | rounded | {"group": row.group + 1, "params": dict(row.params)}


def ladder_json(ladder: "Ladder") -> dict[str, Any]:
    return {
        "id": ladder.id,
        "game": ladder.game,
        "rules_version": ladder.rules_version,
        "players": ladder.players,
        "options": dict(ladder.options),
        "move_time_s": ladder.move_time_s,
        "bank_s": ladder.bank_s,
    }


def boards_json(boards: Sequence["Board"], wanted: "BoardFilter") -> dict[str, Any]:
    found = list(map(_board_json, boards))
    if not wanted.is_single:
        return {"ladders": found}
    if found:
        return found[0]
    empty = {"game": wanted.game, "ladder": None, "tournament": None, "matches": 0}
    return {**empty, "standings": [], "other_ladders": []}


def _board_json(board: "Board") -> dict[str, Any]:
    standings = board.standings
    found = {
        "game": standings.ladder.game,
        "ladder": ladder_json(standings.ladder),
        "tournament": standings.tournament.id if standings.tournament else None,
        "matches": standings.matches,
        "standings": standings_json(standings.rows),
        "other_ladders": [ladder_json(each) for each in board.others],
    }
    if board.rivalries:
        found["head_to_head"] = _head_to_head_json(standings.rows, board.rivalries)
    return found


def _head_to_head_json(rows: Sequence["Standing"], rivalries: "Rivalries") -> list[dict[str, Any]]:
    """An entry for each pair that has met, from the side of the one listed first."""
    return [
        {"bot": row.bot, "version": row.version, "rival": rival.bot, "rival_version": rival.version}
        | record._asdict()
        for index, row in enumerate(rows)
        for rival in rows[index + 1 :]
        if any(record := rivalries.between(row.version_id, rival.version_id))
    ]
