"""From a BOT argument to its report."""

from arena.bots.source.snapshot import Program
from arena.errors import InputError
from arena.games.registry import find_game
from arena.protocol.settings import canonical
from arena.reports.building import build_report
from arena.reports.model import Report
from arena.store.bots import Version, find_version, list_versions
from arena.store.engine.database import Database
from arena.store.ladders import Ladder, get_ladder
from arena.store.matches import ladders_played
from arena.store.opening import open_database
from arena.store.tournaments import get_tournament
from arena.tournament.field import resolve_bot


def find_report(
    bot: str | Program,
    game: str,
    db: str | None,
    *,
    ladder_id: int | None = None,
    tournament_id: int | None = None,
    limit: int | None = None,
) -> Report:
    """By default it is of the table, options and clock with which the bot played last."""
    find_game(game)
    entry = resolve_bot(bot, game, db)
    with open_database(db) as database:
        if entry.sample and not entry.program.params and not entry.origin:
            version = find_version(database, entry.program.name, game=game)
        else:
            version = entry.stored_as or _stored(database, entry.program, entry.typed, game)
        if tournament_id is not None and ladder_id is None:
            ladder_id = get_tournament(database, tournament_id).ladder.id
        ladder = played_on(database, version, game, ladder_id)
        found = build_report(database, version, ladder, tournament_id=tournament_id, limit=limit)
    if found is None:
        place = (
            f"on ladder {ladder.id}" if tournament_id is None else f"in tournament {tournament_id}"
        )
        raise InputError(f"{version} has played no match {place}.")
    return found


def played_on(database: Database, version: Version, game: str, ladder_id: int | None) -> Ladder:
    if ladder_id is not None:
        ladder = get_ladder(database, ladder_id)
        if ladder.game != game:
            raise InputError(f"Those are matches of {ladder.game}, not of {game}.")
        return ladder
    for ladder in ladders_played(database, version.id):
        if ladder.game == game:
            return ladder
    raise InputError(f"{version} has played no match of {game} yet.")


def _stored(database: Database, program: Program, typed: str, game: str) -> Version:
    """The version with these very files and parameters, under this name if there is one."""
    versions, wanted = list_versions(database), (program.snapshot.digest, canonical(program.params))
    if same := [each for each in versions if (each.digest, canonical(each.params)) == wanted]:
        return max(same, key=lambda each: (each.name == program.name, each.id))
    known = any(each.name == program.name for each in versions)
    raise InputError(
        f"{typed} has played no match as it is now. Enter it in a tournament or a comparison of "
        f"{game} first" + f", or name its stored version: {program.name}@latest" * known + "."
    )
