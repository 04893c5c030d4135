"""Replaying stored matches, to show that each still ends as it was recorded."""

from collections.abc import Iterator
from contextlib import suppress

from arena.errors import ArenaError
from arena.games.contract import AnyGame
from arena.protocol.record import MatchRecord
from arena.store.engine.database import Database
from arena.store.matches import MatchFilter, get_match, stream_match_ids, stream_whole_matches


def verify_matches(
    database: Database, tournament_id: int | None = None
) -> Iterator[tuple[int, str | None]]:
    """Yield the id of each match, of all or of one tournament's, with what is wrong with it."""
    wanted, last_id = MatchFilter(tournament_id), 0
    # One match that cannot be read spoils its whole batch, so from there on they go singly.
    with suppress(Exception):
        for match in stream_whole_matches(database, wanted):
            yield match.summary.id, discrepancy(match.game, match.record)
            last_id = match.summary.id
        return
    for match_id in stream_match_ids(database, wanted):
        if match_id > last_id:
            yield match_id, _problem_with(database, match_id)


def _problem_with(database: Database, match_id: int) -> str | None:
    try:
        match = get_match(database, match_id)
    except ArenaError as error:
        return f"cannot be read. {str(error).rstrip('.')}"
    except Exception:
        return "cannot be read: part of its record is missing or damaged"
    return discrepancy(match.game, match.record)


def discrepancy(game: AnyGame, record: MatchRecord) -> str | None:
    """Say how the match differs from its record, in words that follow "Match 17"."""
    try:
        match = record.ending(game)
        over, result = match.over, match.result()
    except Exception as error:  # Damaged bytes and changed rules fail in every way there is.
        return f"cannot be replayed ({type(error).__name__}: {error})"
    if not over:
        return f"is not over after its {len(match.actions)} stored moves"
    pairs = {
        "moves": (record.moves, len(match.actions)),
        "places": ([seat.place for seat in record.seats], list(result.places)),
        "scores": ([seat.score for seat in record.seats], list(map(float, result.scores))),
    }
    for name, (recorded, replayed) in pairs.items():
        if recorded != replayed:
            return f"was recorded with the {name} {recorded}, but replays to {replayed}"
    return None
